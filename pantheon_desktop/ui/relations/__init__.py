"""Relations between records, their graph, and diplomacy."""
