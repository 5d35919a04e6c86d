;;; fzfa-trace-live-scorer.el --- The scorer of a live Emacs -*- lexical-binding: t; -*-

;;; Commentary:

;; The real fzf-native if one was named.  Otherwise the scripted one, which here
;; keeps and marks the same candidates as the real one does, all with one score.

;;; Code:

(require 'fzfa-trace-backend)

(declare-function fzf-native-load-dyn "ext:fzf-native")

(defun fzfa-trace-live--score-all (candidates query &optional _slab)
  "Return those of CANDIDATES that have the characters of QUERY in order."
  (let ((wanted (append query nil)) matches)
    (dolist (candidate candidates (nreverse matches))
      (unless (seq-reduce (lambda (left character) (if (eq character (car left)) (cdr left) left)) candidate wanted)
        (put-text-property 0 1 'completion-score 1 candidate)
        (push candidate matches)))))

(defun fzfa-trace-live-scorer-install ()
  "Provide the feature `fzf-native'."
  (let ((folder (getenv "FZFA_TRACE_NATIVE")))
    (if (string-empty-p folder)
        (progn (fzfa-trace-backend-install)
               (fset 'fzf-native-score-all #'fzfa-trace-live--score-all))
      (push folder load-path)
      (require 'fzf-native)
      ;; This loads the module that the folder has.  It never builds one.
      (fzf-native-load-dyn))))

(provide 'fzfa-trace-live-scorer)
;;; fzfa-trace-live-scorer.el ends here
