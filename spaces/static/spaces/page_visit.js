// After Back a browser restores typed text but takes hidden fields afresh, so old text would pass for new.
// The mark of what the page first showed is kept with its entry in the history, and put back.

// In a list, typed text and ticks are restored by position, and the rows may have moved since.
document.getElementById("changelist-form")?.setAttribute("autocomplete", "off");

const arrival = performance.getEntriesByType("navigation")[0]?.type;
for (const visit of document.querySelectorAll("input[name=page_visit]")) {
  const seen = visit.form.elements._seen;
  const isRestored = arrival === "back_forward" && visit.form.autocomplete !== "off";
  if (isRestored && history.state?.seen) {
    seen.value = history.state.seen;
    visit.value = "back";
  } else {
    history.replaceState({ seen: seen.value }, "");
    // Some browsers restore typed text on a reload too, which the server then looks out for.
    if (!isRestored && arrival !== "reload") visit.value ||= "fresh";
  }
  addEventListener("pageshow", ({ persisted }) => persisted && (visit.value = "back"));
}
