"""From a file to runs: `files` gives cells, `shapes` one row a result, `columns` their roles,
`variants` their arms, and `results` what each run measured."""
