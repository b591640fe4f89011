"""Stories, ranks and the bounded lists that spare a turn from scanning."""
