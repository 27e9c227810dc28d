// The panels' tabs.

import { $, notify } from "../map/dom.js";
import { among, known, update, watch } from "../map/state.js";

const tabs = [...document.querySelectorAll("[role=tab]")];
const nameOf = (tab) => tab.getAttribute("aria-controls");

// On a narrow page the details lie on the panel, as page.css has it, and must give way.
export const showTab = (tab, changes, isPartOfLastStep) =>
  update({ tab, ...(matchMedia("(max-width: 1200px)").matches && { point: null }), ...changes }, isPartOfLastStep);

watch(["tab"], () => {
  for (const tab of tabs) {
    const isOpen = nameOf(tab) === among("tab", tabs.map(nameOf));
    tab.setAttribute("aria-selected", isOpen);
    tab.tabIndex = isOpen ? 0 : -1;
    $(nameOf(tab)).hidden = !isOpen;
  }
});

tabs.forEach((tab, index) => {
  tab.onclick = () => {
    if (known.opened) notify("");
    showTab(nameOf(tab), nameOf(tab) === "build" && { point: null });
  };
  tab.onkeydown = ({ key }) => {
    const next = tabs.at((index + ({ ArrowLeft: -1, ArrowRight: 1 }[key] ?? 0)) % tabs.length);
    if (next === tab) return;
    next.focus();
    next.click();
  };
});
