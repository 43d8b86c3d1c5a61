"""The engine's shares, weights and budgets. Amounts of work are executions: see `executor.meter`.

They are estimates from the times in `stats.json`. `make bench` tests them together.
"""

from kerasfuzz.fuzz.mutation.mutator import Mix

# Sending a task costs the coordinator more than choosing a job and taking in its result. So for
# each so many busy workers, a task holds one more job of the search.
WORKERS_PER_FURTHER_STEP = 25

# ---- What to probe

MIX = Mix(
    # Not every call can be made invalid, so this comes to about a fifth.
    invalid=0.24,
    # Most bugs need one call, and a longer program costs a few times as much to draw and check.
    composed=0.21,
    # Of layers and losses. A check of training takes seconds.
    trained=0.04,
    # Of optimizers. Their own steps are checked at a hundredth of the cost.
    in_fit=0.08,
    # For state, and for what `build` has fixed.
    called_again=0.07,
    # The least share that is drawn anew, however many parents there are.
    fresh=0.35,
)
# A probe costs a few times less than a check, and notices about half of all bugs by itself.
PROBES_PER_VISIT, CHECKS_PER_VISIT = 12, 3
# A function costs less than a layer, and more of its faults are in one backend's own code. So more
# of its programs are checked, each with some other data as well.
CHECKS_OF_FUNCTIONS, REFILLS = 8, 2
# JAX takes thirty times as long for a layer as another backend, and most of its code is shared.
CHECKS_OF_OBJECTS = 6
# A first visit tries these on one program, which has so many elements if any has.
SWEPT_DTYPES, SWEPT_SIZE = ("float16", "bfloat16", "int32", "int8", "uint8", "bool"), 6
# And these costly oracles, which take little on the backends that compile nothing.
SWEPT_ORACLES = ("gradients", "graph")
# So many of a visit's checks may get the costly oracles.
THOROUGH_PER_VISIT = 2
# So many checks go to the backends together. JAX compiles ten in the time of four.
CHECKS_PER_BATCH = 12
# In code that no declaration describes, probes are the cheapest way on. A visit goes on for as long
# as so many of a round's reach new code, with fewer checks in each further round.
NEW_TO_GO_ON, CHECKS_GOING_ON = 2, 1
# A probe of a model would run what its check runs, so each that is drawn is simply checked. A first
# visit draws the fewest, and a later one as many as come to about so many executions.
FEWEST_MODELS, MOST_MODELS, EXECUTIONS_OF_MODELS = 2, 20, 200
# A callback's options tell all that is its own, but a model's methods meet every kind of model.
BREADTH_OF_MODELS = 3
# Their check takes as long as ten of an op. Once every function has had a visit they get this share
# of the work, and of the checks that wait for their turn so many are kept.
SHARE_OF_MODELS, MOST_WAITING_MODELS = 0.2, 30
# Where not all are checked, a model is probed, but on no backend that costs more than this.
MOST_COST_TO_PROBE_MODELS = 2
# A draw costs far less than a probe on JAX, so several are drawn and the most novel is run.
DRAWS_PER_PROBE = 2
PARENTS_PER_VISIT, NEIGHBOURS_PER_VISIT = 10, 12
# Stored entries that no run has seen come on top of a visit's probes, this many at a time.
UNTRIED_PER_VISIT = 16
# Nothing is known of a seed or a person's entry. This is an entry whose signal ten programs show.
WEIGHT_OF_A_SEED = 0.25
# Signal in a target's own module counts this many times: other targets explore the shared code.
OWN_CODE_WEIGHT = 8

# ---- Admitting programs with new signal

# An admission with its burst costs about one and a half visits. Declarations draw most of what
# their APIs test for, so only later visits there earn a few. A visit to other code earns more.
ADMISSIONS_PER_VISIT, ADMISSIONS_OF_UNDECLARED_CODE = 0.1, 2
# Enough to try dropping each argument of a call on JAX.
ADMITTING_EXECUTIONS = 40
# So many of the waiting entries are drawn, and the one with the most weight goes next.
RIVALS_TO_ADMIT = 12
# A burst has this many mutants, and more for signal in the target's own module. Up to three
# quarters of them follow hints or change one argument, and the rest are random.
PROBES_PER_BURST, PROBES_OF_OWN_CODE = 8, 40

# ---- Which target is next

# From this visit on a target has had its cheap cases, and this many times as many are composed.
LATE_VISIT, LATE_COMPOSING = 4, 2
# A target that has long yielded nothing has the weight 1. Its first visits find the most, so it
# has this much more before any, and half of that after so many.
UNTRIED_WEIGHT, FEW_VISITS = 24.0, 3
# Each new kind of failure, and the root of the count of new corpus entries, add weight up to this.
MOST_YIELD = 4.0
YIELD_KEPT_PER_VISIT = 0.6
# A target whose visits take more than this, their checks included, gets fewer in proportion.
EXECUTIONS_PER_VISIT = 200
# After this many dead workers a target is set aside. Each costs seconds, even if it was only slow.
MOST_DEATHS, DEATHS_A_HANG = 5, 3

# ---- Which probes are checked, and how

# A new edge outweighs any number of new pairs of argument classes.
NEW_EDGE_SCORE = 20
# The like of a program that raised has been checked, and few oracles judge one that is not valid.
RAISED_PENALTY, NOT_VALID_PENALTY = 8, 3
# A real run on JAX costs more than the other three together. Unless it guides the search, it joins
# only this share of the thorough checks.
JAX_CHANCE = 0.4
# Training takes ten times as long on JAX or TensorFlow as on torch, and all share most of its code.
# So a model is checked on the cheapest backend, and with this chance on one other as well: by
# whether it does what each backend has its own code for.
SECOND_BACKEND_CHANCES = {False: 0.05, True: 0.4}
# torch.compile takes ten seconds for a model, so only this share of those that ask for jit get it.
BYTECODE_COMPILER_CHANCE = 0.03
# What is left of a costly oracle's chance once it has met every class of argument of a program.
FAMILIAR_SHARE = 0.35

# ---- Investigating

# Enough for nearly every failure on torch, and for most on JAX. Then what it takes to explain one.
MINIMIZING_EXECUTIONS, EXPLAINING_EXECUTIONS = 1500, 150
# To locate a fault, so many of the variants that were tried are watched, within this budget.
PASSING_NEIGHBOURS, FAILING_NEIGHBOURS, LOCATING_EXECUTIONS = 4, 1, 60
# So many siblings of an API are tried. Of its calls into ops, so many are run alone.
SIBLINGS, INNER_CALLS = 3, 20
# Before a finding counts as fixed, programs like its case get this budget.
NEARBY_EXECUTIONS = 700
# The backstop for a failure whose executions are very slow.
MINIMIZING_SECONDS = 25.0
# A fifth of all failures would take two thirds of the time. So while so many wait, each gets less.
LONG_BACKLOG, HURRIED_SECONDS = 20, 8.0
# Each try at a program with a model runs it whole, so it gets this many times both budgets.
MODEL_BUDGET_FACTOR = 2
# What minimizing and confirming a failure takes on average, and a wrong result of a model.
EXECUTIONS_PER_FAILURE, EXECUTIONS_PER_MODEL = 220, 1800
# While failures of a tier wait they get this share of all executions, and in this last stretch of
# the run as many as they need, so that it ends with the best of them filed.
TIER_SHARES = {"major": 0.16, "minor": 0.09}
LAST_STRETCHES = {"major": 0.35, "minor": 0.02}
# Once every target has had a visit, a waiting failure is likelier a new bug than a new case is.
LATER_TIER_SHARES = {"major": 0.3, "minor": 0.14}
# An API's earlier investigations put its next one back by at most this much. Layers cost more.
MOST_TURNS = 1.5
BUCKET_SIZE = 3
# A bucket whose investigations keep finding nothing new is left alone after this many.
MOST_FRUITLESS = 3
# A failure can hide behind a finding whose trigger it happens to contain, so the hits with these
# numbers are investigated all the same. What is marked, or in the baseline, must hide nothing.
SECOND_LOOKS, LOOKS_AT_THE_SETTLED = (6, 40), (1, 6, 40)
