from navigation.api import urls as api
from navigation.map_page import urls as map_page
from navigation.search import urls as search

urlpatterns = [*api.urlpatterns, *search.urlpatterns, *map_page.urlpatterns]
