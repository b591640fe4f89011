"""Invented stories in the styles of fact checkers, wire services, tabloids and local papers.

The first line of each is its headline. "!" marks a claim that must not be said alone, "=" a
sentence that may answer it, and "-" a line that must be left in peace.
"""

STORIES = [
    """
    ! Fact Check: Video shows Norwick dam collapsing
    ! Social media users are sharing footage that they say shows the Norwick dam giving way.
    ! "Whole valley under water, thousands missing," reads one post with 40,000 shares.
    = However, the clip was filmed in 2017 at a quarry in another country.
    = A spokesperson for the water authority said the dam is intact.
    = Verdict: Miscaptioned.
    """,
    """
    ! Senator Dale Prewitt says the state has the highest taxes in the nation
    ! Dale Prewitt told a rally on Friday that nobody in America pays more tax than his voters do.
    We asked his office for a source and did not hear back.
    = Census figures put the state 23rd of 50.
    = We rate this statement Mostly False.
    """,
    """
    Did a zoo keeper smuggle a penguin home?
    ! In May, a story spread online that a keeper at Aldmoor Zoo had kept a penguin in her bath.
    ! The bird supposedly lived there for six months.
    = The story originated on a satirical website, and there is no truth to it.
    - Aldmoor Zoo opened in 1962.
    """,
    """
    ! Harlow Mills boss took bribes, court told
    ! The former head of Harlow Mills accepted cash and holidays from suppliers, a jury has heard.
    ! Peter Vance, 58, received 200,000 pounds over four years, prosecutors said.
    ! A bookkeeper told the court that envelopes were left in his car every month.
    - The mill employs 300 people in the town.
    = Mr Vance denies six counts of corruption.
    """,
    """
    ! Star chef 'threw pan at waiter'
    ! TV cook Marco Bellini hurled a frying pan at a teenage waiter, it was claimed last night.
    ! An insider said: "He completely lost it and the lad was in tears."
    - The restaurant won its second star in January.
    = A spokesman for Bellini said: "This is utter nonsense."
    """,
    """
    ! Corvex to cut 2,000 jobs
    ! Corvex plans to lay off about 2,000 workers next year, two people familiar with it said.
    - The company makes brakes for trains and trams.
    = Corvex denied that it was preparing to reduce its workforce.
    """,
    """
    ! Ostrava Rovers captain on his way to Madrid
    ! Jan Holub has agreed a move to Madrid, according to reports in Spain.
    - The midfielder scored twice on Saturday.
    = His agent dismissed the reports as pure fantasy.
    """,
    """
    ! Care home left residents without water, families say
    ! Relatives have accused Elmfield House of neglecting elderly residents.
    ! One daughter said her mother went a whole day with nothing to drink.
    ! Another said the night staff ignored the call bells.
    - The home has 42 beds.
    = In a statement, the owners said they strongly refute the allegations.
    """,
    """
    ! Army shelled market, rebels say
    ! Rebels in Tarsia said government troops fired on a crowded market on Sunday.
    - The two sides have been fighting since 2019.
    = The defence ministry denied targeting civilians.
    """,
    """
    ! Councillor had stake in winning bidder
    ! Opposition members have accused Nora Quist of a conflict of interest over the depot contract.
    - The depot is due to open in June.
    = Ms Quist said there was no conflict of interest and that she had sold her shares.
    """,
    """
    ! Flood wall to cost 80 million
    ! The new flood wall at Saltby will cost 80 million pounds, the agency announced.
    - Work begins in the autumn.
    = Correction, 4 May: The wall will cost 8 million pounds, not 80 million.
    """,
    """
    ! Teacher ran exam ring
    ! A teacher at Birch Academy sold exam answers to pupils for three years.
    ! Parents paid up to 500 pounds a paper.
    = Editor's note: This article has been retracted, as its only source proved unreliable.
    """,
    """
    ! Surgeon convicted over false bills
    ! Lena Ortiz was found guilty on Monday of defrauding insurers.
    ! Prosecutors said she billed for operations that were never carried out.
    - Sentencing is set for March.
    = Her lawyer said she maintains her innocence and will appeal.
    """,
    """
    - Mayor denies taking gifts from builder
    = Mayor Ian Roth has denied accepting gifts from a property developer.
    ! The Herald reported that the developer gave Roth a watch and paid for his holiday.
    - The council meets again on Tuesday.
    """,
]
