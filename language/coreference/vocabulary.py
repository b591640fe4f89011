"""The closed word classes that reference resolution leans on."""

from language.wordlists import word_set

CALENDAR_WORDS = word_set("""
    monday tuesday wednesday thursday friday saturday sunday january february march april may june
    july august september october november december jan feb aug sept sep oct nov dec
    gmt utc bst et est edt pt pst pdt
""")
HONORIFICS = word_set("mr mrs ms miss")
MALE_TITLES = word_set("mr sir lord king prince father pope sheikh brother")
FEMALE_TITLES = word_set("mrs ms miss dame lady baroness queen princess sister")
TITLES = (MALE_TITLES | FEMALE_TITLES) | word_set("""
    adm admiral administrator adviser advisor agent ambassador analyst archbishop attorney bishop
    capt captain cardinal ceo chair chairman chairwoman chancellor chief cmdr coach col colonel
    commander commissioner congressman congresswoman correspondent councillor councilman counsel
    cpl democrat deputy det detective director doctor dr editor executive founder gen general gov
    governor inspector judge justice lawyer leader lt maj manager mayor minister mp officer premier
    president prof professor prosecutor rep representative republican rev reverend secretary sen
    senator sergeant sgt sheriff speaker spokesman spokesperson spokeswoman superintendent
    treasurer whip reps sens sultan emperor ayatollah rabbi imam pastor
""")
PERSON_NOUNS = (TITLES - {"general", "justice"}) | word_set("""
    actor actress aide artist assistant athlete author baby boss boy boyfriend candidate champion
    child colleague cousin critic daughter defendant defender driver employee engineer expert farmer
    friend girl girlfriend goalkeeper grandfather grandmother grandson granddaughter gunman guy
    host husband journalist lawmaker man member midfielder mother mom dad mum musician neighbor
    neighbour nephew niece nominee nurse official opponent owner partner passenger patient person
    pilot player politician predecessor producer reporter researcher resident rival scientist
    singer soldier son source star striker student successor survivor suspect teacher teen teenager
    uncle aunt victim widow wife witness woman worker writer
""")
REPORTING_VERBS = word_set("""
    said says added adds told tells wrote writes explained explains warned argued insisted
    admitted continued noted recalled tweeted asked replied stated declared claimed announced
""")
