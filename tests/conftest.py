import os

from hypothesis import HealthCheck, settings

# Every run plays the same examples. HYPOTHESIS_PROFILE=thorough plays many more.
settings.register_profile(
    "quick", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.register_profile("thorough", settings.get_profile("quick"), max_examples=3000)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))
