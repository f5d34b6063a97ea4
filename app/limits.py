"""The largest inputs that the lab accepts."""

MAX_POINTS = 5_000
MAX_CURVED_POINTS = 2_000  # for curved borders and the hidden layer
MAX_DEGREE = 8  # of a curved border
MAX_FILE_BYTES = 20_000_000
MAX_ALPHA = 1e6
MAX_PLANAR_EXAMPLES = 1_000_000
MAX_DIMENSION = {"sphere": 1_000, "cube": 26}
MAX_SIMULATED_EXAMPLES = 5_000
MAX_RULE_DIMENSION = 2_000  # for rules that run without the sampler
MAX_RULE_EXAMPLES = 20_000  # for the same rules
MAX_PASSING_ALPHA = 10  # at N = 1,000, one trial of message passing then holds 120 MB
MAX_TRIALS = 1_000_000
MAX_ONLINE_ALPHA = 10_000
MAX_ONLINE_NUMBERS = 10**9  # N·m, the random numbers that one trial draws
MAX_ONLINE_TRIALS = 1_000  # every trial is kept, for the medians
MAX_TRAINING_STEPS = 20_000  # of a network; the weights after every step are kept
MAX_ROWS = 20_000  # of a table of features
MAX_FEATURES = 999  # with the constant input, N ≤ 1,000
MAX_CLASSES = 100
MAX_LAB_BYTES = 100_000_000  # a saved table can be larger than the text that it came from
MAX_LAB_VALUES = 2 * MAX_ROWS * MAX_FEATURES  # in all the tables of a lab and its held labs
MAX_LIST = 10_000
MAX_LESSON_STEPS = 100
MAX_LESSON_TEXT = 5_000  # characters in one text of a step
MAX_ANSWER_TEXT = 20_000  # characters in a student's answer
MAX_STUDENT_NAME = 200
MAX_SUBMITTED_FILES = 5_000  # in the folder or zip of a class's hand-ins
MAX_SUBMITTED_ENTRIES = 20_000  # the same, with folders and the files that are passed over
MAX_SUBMITTED_BYTES = 5_000_000_000  # of all those files, unpacked
MAX_FILES_IN_STUDENTS_ZIP = 50
MAX_CHOICES = 8
MAX_ADDED_POINTS = 50  # that a goal lets a student add
MAX_SKETCH_POINTS = 200
MAX_GOAL_SECONDS = 20  # to compute one answer to a goal, where no window is open
MAX_VARIANT = 9_999
MAX_HOMEWORK_VARIANTS = 200
MAX_STEP_POINTS = 1_000
MAX_STUDENT_NUMBER = 40  # characters
MAX_FRAMES = 60  # of an animated GIF
MAX_HELD = 4  # on each tab
MAX_QUERIES = 300  # each is chosen by a posterior of its own
MAX_TRACED_POINTS = 300  # each step of a trace is an exact histogram of its own

# All running trials together stay within this, however many cores there are.
TRIAL_MEMORY_BYTES = 1_000_000_000
