"""The skills that the controller always polls."""

from dialog.planning.skill import Skill
from dialog.skills.answers import Answers, PageAnswers
from dialog.skills.clarify import Clarify
from dialog.skills.control import Control
from dialog.skills.drivers import Drivers
from dialog.skills.encyclopedia import Encyclopedia
from dialog.skills.greeting import Greeting
from dialog.skills.listings import Briefing, ListedStories, Timeline
from dialog.skills.memory import Remembering
from dialog.skills.news import News
from dialog.skills.ontology import Ontology
from dialog.skills.opinions import Opinions
from dialog.skills.other_reports import OtherReports
from dialog.skills.persona import Persona
from dialog.skills.quiz import Quiz
from dialog.skills.recommendations import Recommendations
from dialog.skills.relating import Comparisons, Connections
from dialog.skills.safety import HELPLINE, SafetySkill
from dialog.skills.smalltalk import SmallTalk
from dialog.skills.steering import Steering
from dialog.skills.story import Story
from dialog.skills.topics import Topics
from dialog.skills.trivia import FunFacts, Jokes, Thoughts


def all_skills(helpline: str | None = None) -> list[Skill]:
    return [
        SafetySkill(helpline or HELPLINE),
        Control(),
        Steering(),
        Clarify(),
        Answers(),
        PageAnswers(),
        Ontology(),
        News(),
        Timeline(),
        Briefing(),
        ListedStories(),
        OtherReports(),
        Connections(),
        Comparisons(),
        Recommendations(),
        Story(),
        Opinions(),
        FunFacts(),
        Encyclopedia(),
        Thoughts(),
        Jokes(),
        Greeting(),
        Persona(),
        SmallTalk(),
        Remembering(),
        Topics(),
        Quiz(),
        Drivers(),
    ]
