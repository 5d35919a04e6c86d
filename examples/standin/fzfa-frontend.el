;;; fzfa-frontend.el --- Serve Vertico, icomplete and Ivy -*- lexical-binding: t; -*-

;;; Commentary:

;; Vertico and icomplete ask a table for the list.  Ivy does too, but must be
;; handed one that has changed while the input has not.

;;; Code:

(require 'fzfa-lookup)
(require 'fzfa-preview)
(require 'fzfa-prompt)
(require 'fzfa-rows)

(declare-function icomplete-exhibit "icomplete")
(declare-function ivy--exhibit "ext:ivy")
(declare-function ivy--set-candidates "ext:ivy")
(declare-function ivy-state-dynamic-collection "ext:ivy")
(declare-function vertico--exhibit "ext:vertico")

(defvar ivy-text)

(defun fzfa--lookup (picker input)
  "Return PICKER's matches for INPUT, and try again later if that is interrupted."
  (unless (fzfa--update picker input)
    (fzfa--refresh-soon picker))
  (fzfa--decorate picker)
  (fzfa--lend picker))

(defun fzfa--table (picker)
  "Return PICKER's completion table.  Ivy calls it with the input alone."
  (lambda (input &rest protocol)
    (pcase protocol
      ((or '() `(,_ t)) (fzfa--lookup picker input))
      (`(,_ metadata) (fzfa--metadata picker))
      (`(,_ lambda) (and (fzfa--find-row picker input) t))
      (`(,_ nil) input))))

(defun fzfa--style-try (input _table _predicate point)
  "Leave INPUT and POINT as they are: a fuzzy query has no common prefix."
  (cons input point))

(defun fzfa--style-all (input table predicate _point)
  "Return whatever TABLE has for INPUT and PREDICATE."
  (all-completions input table predicate))

(defun fzfa--ensure-setup ()
  "Have the matcher's module loaded, and register the completion style `fzfa'."
  (when (and (not (fboundp 'fzf-native-score-all)) (fboundp 'fzf-native-load-dyn))
    (fzf-native-load-dyn))
  (add-to-list 'completion-styles-alist
               '(fzfa fzfa--style-try fzfa--style-all "Leave all matching to the table.")))

(defun fzfa--ivy-filters-p ()
  "Return non-nil if Ivy holds a fixed list, and would match ours a second time."
  (when-let* ((state (bound-and-true-p ivy-last)))
    (not (ivy-state-dynamic-collection state))))

(defun fzfa--push-to-ivy (picker)
  "Give Ivy PICKER's matches, and return non-nil if that was done."
  (when (and (not (fzfa--ivy-filters-p)) (fzfa--update picker ivy-text) (fzfa--minibuffer-owner-p picker))
    ;; Ivy has no group headers, so a long first source would hide the others.
    (ivy--set-candidates (fzfa--lend picker (not (string-empty-p (cdr (fzfa--split-input picker ivy-text))))))
    (ivy--exhibit)
    (fzfa--decorate picker)
    t))

(defun fzfa--refresh (picker)
  "Redraw PICKER if it owns the minibuffer, and return non-nil if that was done."
  (unless (setf (fzfa--picker-overdue picker) (not (fzfa--minibuffer-owner-p picker)))
    (with-selected-window (active-minibuffer-window)
      ;; Vertico and icomplete ask the table again only if their cache is gone.
      (prog1 (cond ((bound-and-true-p ivy-mode) (fzfa--push-to-ivy picker))
                   ((bound-and-true-p vertico-mode)
                    (setq-local vertico--input t)
                    (vertico--exhibit)
                    t)
                   ((bound-and-true-p icomplete-mode)
                    (setq completion-all-sorted-completions nil)
                    (icomplete-exhibit)
                    t))
        (fzfa--follow-selection picker)))))

(defun fzfa--icomplete-fit-mini-window (&rest _)
  "Grow a picker's mini-window to fit icomplete's overlay.
It stays within `max-mini-window-height', and is never made smaller."
  (when-let* (((fzfa--minibuffer-owner-p))
              (overlay (bound-and-true-p icomplete-overlay))
              (text (overlay-get overlay 'after-string))
              (window (active-minibuffer-window))
              (lines (min (1+ (seq-count (lambda (character) (eq character ?\n)) text))
                          (floor (max-mini-window-lines)))))
    (when (> lines (window-height window))
      (window-resize window (- lines (window-height window))))))

(provide 'fzfa-frontend)
;;; fzfa-frontend.el ends here
