"""What may be stored for telling, and what may be said."""

from language.safety.content import Screening, is_adult, is_light, screen_content
from language.safety.offences import Offence, is_sayable, offences_in, without_innocent_names

__all__ = [
    "Offence",
    "Screening",
    "is_adult",
    "is_light",
    "is_sayable",
    "offences_in",
    "screen_content",
    "without_innocent_names",
]
