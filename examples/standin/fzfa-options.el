;;; fzfa-options.el --- The options that fzf-native shares -*- lexical-binding: t; -*-

;;; Commentary:

;; They are bound under the module's own names for the length of each call.

;;; Code:

(defvar fzf-native-async-highlight)
(defvar fzf-native-case-mode)
(defvar fzf-native-fuzzy)
(defvar fzf-native-max-line-length)

(defvar fzfa-max-candidates 1000
  "The most matches to take from a command, or nil for all.")

(defvar fzfa-case-mode 'smart
  "How letter case is matched: `smart', `ignore' or `respect'.")

(defvar fzfa-fuzzy t
  "Non-nil to match fuzzily.")

(defvar fzfa-highlight 200
  "How many of a command's matches to highlight, or nil for none.")

(defvar fzfa-max-line-length 256
  "The longest line to take from a command, or nil for no limit.")

(defun fzfa--call-native (function &rest arguments)
  "Call FUNCTION with ARGUMENTS while fzf-native sees the options above."
  (require 'fzf-native)
  (let ((fzf-native-case-mode fzfa-case-mode)
        (fzf-native-fuzzy fzfa-fuzzy)
        (fzf-native-async-highlight fzfa-highlight)
        (fzf-native-max-line-length fzfa-max-line-length))
    (apply function arguments)))

(defun fzfa--matching-options ()
  "Return the options that decide what matches."
  (list fzfa-case-mode fzfa-fuzzy
        (bound-and-true-p fzf-native-filter-only-length) (bound-and-true-p fzf-native-filter-only-logic)))

(defun fzfa--highlighting-options ()
  "Return the options that decide only how matches look."
  (list fzfa-highlight (bound-and-true-p fzf-native-highlight-fn)))

(defun fzfa--max-columns-flag (tool)
  "Return the flag that cuts TOOL's lines at `fzfa-max-line-length', or \"\"."
  (if (and (integerp fzfa-max-line-length) (> fzfa-max-line-length 0))
      (pcase-exhaustive tool
        ('ugrep (format "--width=%d" fzfa-max-line-length)))
    ""))

(provide 'fzfa-options)
;;; fzfa-options.el ends here
