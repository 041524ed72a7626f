from django.contrib import admin

from tests.spaces.admin.pages import Forms, url


def test_every_form_of_a_record_carries_a_mark(whole_demo, staff):
    clerk, checked = staff(), 0
    for model in admin.site._registry:
        record = model._default_manager.first()
        if record and model._meta.model_name != "planimage":
            page = clerk.get(url(record))
            if 'name="_save"' in page.text:
                assert Forms(page.text).values["_seen"] != [""], model
                checked += 1
    assert checked >= 10
