"""What may be stored for telling, and what may be said."""

from language.safety.content import Screening, screen_content
from language.safety.words import Offence, is_sayable, offences_in

__all__ = ["Offence", "Screening", "is_sayable", "offences_in", "screen_content"]
