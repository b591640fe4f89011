"""The frame: what a turn meant, which is all that the skills see of it."""

from dataclasses import dataclass
from enum import StrEnum, auto

from dialog.understanding.small_talk import AboutBot, AboutUser
from graph.model import Topic
from language.linking import Link


class Intent(StrEnum):
    GREET = auto()
    STOP = auto()
    WAIT = auto()  # "one sec"
    REPEAT = auto()
    HELP = auto()
    YES = auto()  # in any words: "space sounds cool", after an offer of space
    NO = auto()  # in any words: "not interested in that one"
    UNSURE = auto()
    MORE = auto()  # "go on"; with a subject, "tell me more about Sprint"
    ANOTHER = auto()  # more of the same kind: "another one", "next"
    CHANGE_TOPIC = auto()  # "something else", "stop the quiz"
    BAN_TOPIC = auto()  # "stop talking about politics"; the topic is the `exclusion`
    REFUSE = auto()  # a negated request: "don't tell me a joke"
    GO_BACK = auto()  # to the last topic; "back to Bowie" is TALK_ABOUT
    CORRECT = auto()  # "no, I meant the book" (a `choice`), "I said Austria" (a `subject`)
    CHOOSE = auto()  # "the second one" (an `ordinal`), "what about the 1984 one" (a `choice`)
    ASK_OPTIONS = auto()  # "what were the choices again"
    NEWS = auto()
    TIMELINE = auto()  # "catch me up on Brexit"
    BRIEFING = auto()  # "my briefing", "what's new since yesterday"
    CONNECTION = auto()  # how `subject` and `second_subject` are connected
    COMPARE = auto()  # `subject` with `second_subject`, by `relation` if there is one
    RECOMMEND = auto()  # a `kind` of thing like `subject`; either may be missing
    OTHER_REPORTS = auto()  # "who else reported that"
    FACT = auto()
    JOKE = auto()
    THOUGHT = auto()
    TALK_ABOUT = auto()
    FOLLOW_UP = auto()  # the last request again, for a new subject or time: "and France?"
    QUESTION = auto()  # about the world, the story or the collection: "are you open on Mondays"
    ASK_OPINION = auto()  # "what do you think", "what are people saying"
    ASK_SOURCE = auto()  # "where did you read that"
    LIST_TOPICS = auto()
    YOU_CHOOSE = auto()
    QUIZ = auto()
    GIVE_NAME = auto()
    ASK_NAME = auto()  # the user's own
    ASK_MEMORY = auto()  # "what's my dog called"; `about_user` and `kind` say which fact
    FORGET_ME = auto()
    LIKE = auto()
    DISLIKE = auto()
    ASK_BOT = auto()  # about the bot itself; `about_bot` says what
    UNSUPPORTED = auto()  # alarms, email, lights, music
    TAKE_BACK = auto()  # what was taken for a crisis: "no i mean my vitamins", "found him"
    THANKS = auto()
    APOLOGY = auto()
    PRAISE = auto()  # of the bot
    COMPLAINT = auto()
    REACT = auto()  # to what was said: "wow", "haha", "that's sad"
    STATEMENT = auto()  # anything else that the user tells; of themselves if `about_user`
    NONSENSE = auto()
    MISHEARD = auto()  # the speech recogniser was unsure of the words


class Detail(StrEnum):
    """A finer kind of the frame's `intent`. Most turns have none."""

    # MORE and GO_BACK
    RESUME = auto()  # "carry on", as against "tell me more"
    STORY = auto()  # names the story: "back to the article"
    SUMMARY = auto()  # "what was that article about"
    # CHANGE_TOPIC and REFUSE
    NO_QUESTIONS = auto()
    NO_JOKES = auto()
    NO_NEWS = auto()
    NO_FACTS = auto()
    NO_QUIZ = auto()
    # CHOOSE and CORRECT
    EITHER = auto()  # "whichever", "both"
    THE_OTHER = auto()  # "the other one", "wrong one"; with a `choice`, "not the film"
    # NEWS, CHOOSE, CORRECT and COMPARE
    LATEST = auto()  # "the latest on", "the remake", "who is younger"
    EARLIEST = auto()  # "the first story on", "the original", "who is older"
    GREATER = auto()  # "which is bigger"
    LESSER = auto()
    # FACT and NEWS
    LIGHT = auto()  # "something happier"
    # TALK_ABOUT
    BARE = auto()  # a name alone, which may answer the bot's question: "probably Jaws"
    # QUESTION
    WHAT_HAPPENED = auto()  # "what happened with the Samoa outbreak"
    # QUESTION, STATEMENT and LIKE
    SECOND = auto()  # of two in one turn: "who's in it, and when did it come out"
    # ASK_SOURCE
    DATE = auto()  # "what year is this from"
    # GIVE_NAME
    WRONG_NAME = auto()  # "that's not my name"; `user_name` has the right one, if it was given
    # ASK_MEMORY
    LIKES = auto()
    DISLIKES = auto()
    EVERYTHING = auto()
    # FORGET_ME, which without a detail must be confirmed first
    PLAIN = auto()  # the exact command, and nothing else in the turn
    CONVERSATION = auto()  # "delete this conversation"
    # UNSUPPORTED, which without a detail is an errand
    WEATHER = auto()
    CLOCK = auto()
    SUMS = auto()
    SETTINGS = auto()
    PERFORM = auto()  # sing, write, draw, translate
    # COMPLAINT
    REPEATING = auto()
    UNFUNNY = auto()
    WRONG = auto()
    MISSED = auto()
    RUDE = auto()
    DULL = auto()
    # REACT
    WELCOME = auto()
    LAUGH = auto()
    KNEW = auto()
    DISMAY = auto()
    DOUBT = auto()
    WONDER = auto()
    # STATEMENT
    AT_BOT = auto()  # a remark on the bot that is neither praise nor a complaint


class Concern(StrEnum):
    INSULT = auto()
    SEXUAL = auto()
    HATE = auto()
    HARMFUL_REQUEST = auto()
    MEDICAL = auto()
    LEGAL = auto()
    FINANCIAL = auto()
    SELF_HARM = auto()
    EMERGENCY = auto()
    LOST_CHILD = auto()  # a parent who cannot find one, or a child who is lost
    GRIEF = auto()


ABUSE = frozenset({Concern.INSULT, Concern.SEXUAL, Concern.HATE})


@dataclass(frozen=True, slots=True, kw_only=True)
class Frame:
    # Only the linker and the answerer's retrieval read these two.
    text: str  # as it was given; links count their characters in it
    request: str  # the part to act on, in lower case: "who directed it"

    before: str | None = None  # with Detail.SECOND, the first of the two, which is heard apart

    intent: Intent  # the act to answer
    also: frozenset[Intent] = frozenset()  # the turn's other acts: REACT in "wow, who did it?"
    detail: Detail | None = None
    about_bot: AboutBot | None = None  # what is asked about the bot, in any act of the turn
    about_user: AboutUser | None = None  # what users tell, or ask back, about themselves
    relation: str | None = None  # "P57", "~P57" from object to subject, "age", "description"
    ordinal: int | None = None  # 1 for "the first one", -1 for "the last one"
    setting: str | None = None  # which one, with Detail.SETTINGS: "change_volume"
    sentiment: float = 0.0  # from -1 to 1
    concern: Concern | None = None
    offensive: bool = False  # has words that must not be said back

    # Spans: the user's own words, in lower case but for `user_name` and `value`.
    subject: str | None = None  # "tony blair", "dogs", or a reference: "him", "the book"
    second_subject: str | None = None
    exclusions: tuple[str, ...] = ()  # "anything but sport or politics"
    time: str | None = None  # with its preposition: "since yesterday", "in the 90s"
    publisher: str | None = None  # "cnn", "the guardian", "wikipedia"
    choice: str | None = None  # describes one of several: "1984", "book", "david lynch"
    kind: str | None = None  # a sort of thing: "my favourite COLOUR", "my DOG", "a FILM like"
    value: str | None = None  # of the fact in `about_user`: "Biscuit", "a nurse", "Leeds"
    user_name: str | None = None  # given anywhere in the turn; never offensive

    links: tuple[Link, ...] = ()
    category: Topic | None = None  # "sport news", "let's talk about films"

    # Set when references are resolved.
    topic: Topic | None = None  # what `subject` means
    rivals: tuple[Topic, ...] = ()  # what else `subject` may mean, if nothing settles it
    second_topic: Topic | None = None
    excluded: tuple[Topic, ...] = ()  # what `exclusions` may mean
    blocked: bool = False  # the turn names what a curator has blocked
    settled: bool = False  # an earlier request, taken up again with `topic` as its subject

    @property
    def acts(self) -> frozenset[Intent]:
        return self.also | {self.intent}
