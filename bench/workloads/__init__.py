"""What is measured. Each module lists the workloads of one topic."""
from workloads import arrays, budgets, conditions, counts, forms, formulas, gains, graphs, heaps
from workloads import problems, research, series, slides, tables, wand, ways, words
from workloads.model import Setup, Workload

TOPICS = [wand, heaps, gains, forms, graphs, ways, problems, formulas, slides, budgets]
TOPICS += [tables, research, series, conditions, counts, words, arrays]


def standard(setup: Setup) -> list[Workload]:
    return [workload for topic in TOPICS for workload in topic.workloads(setup)]
