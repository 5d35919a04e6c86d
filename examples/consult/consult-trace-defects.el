;;; consult-trace-defects.el --- Faults that the oracles must reject -*- lexical-binding: t; -*-

;;; Commentary:

;; Consult's insides differ between versions, so each fault wraps one of the two
;; functions that the driver calls.

;;; Code:

(require 'consult-trace)

(fzfa-trace-defstate consult-trace-defects-state nil
  "The state function of the outermost search.")

(defun fzfa-trace-defect-first-input-wins ()
  "Answer every input with the rows of the first."
  (fzfa-trace-around consult--dynamic-collection (search &rest options)
    (let (first)
      (apply original
             (lambda (input)
               (let ((rows (funcall search input)))
                 (unless (equal rows (setq first (or first rows)))
                   (fzfa-trace-trigger))
                 (copy-sequence first)))
             options))))

(defun fzfa-trace-defect-unthrottled ()
  "Search at once for every input."
  (fzfa-trace-around consult--dynamic-collection (&rest arguments)
    (fzfa-trace-trigger)
    (let ((consult-async-input-throttle 0) (consult-async-input-debounce 0))
      (apply original arguments))))

(defun fzfa-trace-defect-no-preview ()
  "Never preview."
  (fzfa-trace-around consult--read (table &rest options)
    (let ((state (plist-get options :state)))
      (apply original table
             :state (lambda (action row) (if (eq action 'preview) (fzfa-trace-trigger) (funcall state action row)))
             options))))

(defun fzfa-trace-defect-late-preview ()
  "Preview once more after the search has ended."
  (fzfa-trace-around consult--read (table &rest options)
    (unwind-protect (apply original table options)
      (fzfa-trace-trigger)
      (run-at-time 0.1 nil (plist-get options :state) 'preview "late"))))

(defun fzfa-trace-defect-inner-ends-outer ()
  "Have a nested search end the previews of the one under it."
  (fzfa-trace-around consult--read (table &rest options)
    (let* ((outer consult-trace-defects-state)
           (consult-trace-defects-state (or outer (plist-get options :state))))
      (unwind-protect (apply original table options)
        (when outer
          (fzfa-trace-trigger)
          (funcall outer 'exit nil))))))

(defun fzfa-trace-defect-hook-left ()
  "Leave a function on a global hook."
  (fzfa-trace-around consult--read (&rest arguments)
    (fzfa-trace-trigger)
    (add-hook 'minibuffer-exit-hook #'ignore)
    (apply original arguments)))

(defun fzfa-trace-variant-patient ()
  "Wait longer before each search."
  (fzfa-trace-around consult--dynamic-collection (&rest arguments)
    (fzfa-trace-trigger)
    (let ((consult-async-input-debounce 0.5))
      (apply original arguments))))

(provide 'consult-trace-defects)
;;; consult-trace-defects.el ends here
