import pytest

# So that a helper's failed assertion shows its values, as a test's does.
pytest.register_assert_rewrite("tests.support")
