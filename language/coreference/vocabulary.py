"""The closed word classes that reference resolution leans on."""

from language.wordlists import word_set

FUNCTION_WORDS = word_set("""
    a about above according across after again against all almost along already also although am
    among amid an and another any anyone anything are around as at be because been before behind
    being below between both but by can could despite did do does doing down during each earlier
    either even ever every few for from further had has have having he her here hers herself him
    himself his how however i if in including inside instead into is it its itself just last later
    least less like many may me meanwhile might more most much must my near neither never next no
    nor not now of off on once one only onto or other others our out outside over own per rather
    said same say says several shall she should since so some something still such than that the
    their them themselves then there these they this those though through thus to today told too
    toward towards under unless unlike until up upon us very via was we were what when where
    whether which while who whom whose why will with within without would yesterday yet you your
    s t d ll m re ve don didn doesn isn wasn aren mr mrs ms
""")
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
