from django.contrib import admin
from django.urls import include, path
from django.views.generic import RedirectView
from drf_spectacular.views import SpectacularJSONAPIView, SpectacularSwaggerSplitView

from assistant.api import urls as assistant_urls
from campus import health
from campus.monitoring.metrics import metrics
from navigation import urls as navigation_urls
from spaces.api import urls as spaces_urls

urlpatterns = [
    # The busiest come first and in one list, since passing over an `include` raises an exception.
    *spaces_urls.urlpatterns,
    *navigation_urls.urlpatterns,
    *assistant_urls.urlpatterns,
    path("", RedirectView.as_view(url="/admin/")),
    path("", include("assistant.chat_page.urls")),
    path("", include("assistant.skills.outing.api.urls")),
    path("", include("assistant.skills.travel.api.urls")),
    path("", include("campus.sign_in.urls")),
    path("api/schema", SpectacularJSONAPIView.as_view(), name="schema"),
    path(
        "api/docs",
        SpectacularSwaggerSplitView.as_view(url_name="schema", template_name="campus/api_docs.html"),
    ),
    path("healthz", health.alive),
    path("readyz", health.ready),
    path("metrics", metrics),
    path("admin/", admin.site.urls),
]

handler400 = "campus.error_pages.bad_request"
handler404 = "campus.error_pages.not_found"
handler500 = "campus.error_pages.server_error"
