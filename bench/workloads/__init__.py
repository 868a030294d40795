"""What is measured. Each module lists the workloads of one topic."""
from workloads import budgets, conditions, counts, forms, formulas, graphs, heaps, problems
from workloads import research, series, slides, tables, wand, ways
from workloads.model import Setup, Workload

TOPICS = [wand, heaps, forms, graphs, ways, problems, formulas, slides, budgets]
TOPICS += [tables, research, series, conditions, counts]


def standard(setup: Setup) -> list[Workload]:
    return [workload for topic in TOPICS for workload in topic.workloads(setup)]
