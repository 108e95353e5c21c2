/** Setting an assignment. */

// Whoever changes a task's number or game wants that task.
for (const task of document.querySelectorAll(".tasks li")) {
  task.addEventListener("input", () => {
    /** @type {HTMLInputElement} */ (task.querySelector("[type=radio]")).checked = true;
  });
}
