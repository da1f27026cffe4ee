"""The tools that play ratings off against each other: "who would win?" and "pick fair teams"."""
