from assistant.language.cities import standard_name


def stored_name(city: str) -> str:
    """One spelling for one city, so that constraints can compare them. An unknown place stays as written."""
    return standard_name(city) or " ".join(city.split())
