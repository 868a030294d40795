"""The groups of cases. Each has a seed of its own, so that a new case moves few others."""
from random import Random
from typing import Callable, Iterator

import command_cases
import input_cases
import option_cases
from sample import Case, Release

GROUPS: dict[str, Callable[[Random, Release], Iterator[Case]]] = {
    "eval": command_cases.evaluations,
    "shard": command_cases.shards,
    "gen": command_cases.generations,
    "check": command_cases.checks,
    "explore": command_cases.explorations,
    "judge": input_cases.judge_files,
    "input": input_cases.query_files,
    "rules": input_cases.rule_files,
    "options": option_cases.options,
}


def cases_of(group: str, release: Release) -> list[Case]:
    return list(GROUPS[group](Random(group), release))
