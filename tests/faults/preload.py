from tests.faults.victim import load_before_forking

load_before_forking()
