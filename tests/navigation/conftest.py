from tests.navigation.day_one import day_one, talk

__all__ = ["day_one", "talk"]
