"""What small talk can be about. Each value names an entry in the phrase files."""

from enum import StrEnum, auto


class AboutBot(StrEnum):
    NAME = auto()
    WHAT = auto()  # whether it is a bot
    ABOUT = auto()
    MOOD = auto()
    DOING = auto()
    KNOCK = auto()
    PRESENT = auto()
    ASK = auto()  # "can I ask you something"
    CHAT = auto()
    AGE = auto()
    HOME = auto()
    MAKER = auto()
    OWNER = auto()
    JOB = auto()
    WORKINGS = auto()
    HONESTY = auto()
    PRIVACY = auto()
    HOBBIES = auto()
    PETS = auto()
    FAMILY = auto()
    PARTNER = auto()
    FRIENDS = auto()
    YOU = auto()  # what it thinks of the user
    GENDER = auto()
    BODY = auto()
    FEELINGS = auto()
    FEAR = auto()
    SLEEP = auto()
    SCHOOL = auto()
    PLANS = auto()
    LANGUAGES = auto()
    RENAME = auto()
    LIFE = auto()
    BELIEFS = auto()
    MOTIVE = auto()
    COMFORT = auto()
    CODE = auto()
    TAKEOVER = auto()
    TIPS = auto()
    # Its tastes.
    FILM = auto()
    ACTOR = auto()
    SHOW = auto()
    MUSIC = auto()
    BOOK = auto()
    GAME = auto()
    SPORT = auto()
    FOOD = auto()
    DRINK = auto()
    COLOUR = auto()
    ANIMAL = auto()
    PLACE = auto()
    TRAVEL = auto()
    SPACE = auto()
    SCIENTIST = auto()
    SEASON = auto()
    # Any other question, by its form.
    FAVOURITE = auto()
    REASON = auto()
    SAID = auto()
    TASTE = auto()  # "do you like Queen", "have you seen Jaws"; the name is the frame's subject
    INVITATION = auto()
    EXPERIENCE = auto()
    ABILITY = auto()
    BELONGINGS = auto()
    HABIT = auto()
    BEING = auto()
    RETURNED = auto()  # "and you?"
    OTHER = auto()


FORMS = tuple(AboutBot)[tuple(AboutBot).index(AboutBot.FAVOURITE) :]


class AboutUser(StrEnum):
    WELL = auto()
    NOT_BAD = auto()
    ACHIEVEMENT = auto()
    MILESTONE = auto()
    ORDEAL = auto()
    BIRTHDAY = auto()
    EXCITED = auto()
    LOW = auto()
    SETBACK = auto()
    MISSED_OUT = auto()
    ILL = auto()
    STRESSED = auto()
    TIRED = auto()
    HUNGRY = auto()
    IDLE = auto()
    WEATHER = auto()
    # Facts, which come with the frame's `kind` and `value`, and can be asked back.
    JOB = auto()
    RETIRED = auto()
    STUDY = auto()
    HOME = auto()
    AGE = auto()
    FAMILY = auto()
    RELATIVE = auto()
    PETS = auto()
    FAVOURITE = auto()  # comes with LIKE, and its value is the frame's subject
    HOBBY = auto()
    # Pastimes.
    FOOD = auto()
    MUSIC = auto()
    FILMS = auto()
    TELEVISION = auto()
    BOOKS = auto()
    GAMES = auto()
    SPORT = auto()
    TRAVEL = auto()
    OTHER = auto()  # anything else about their own life
