;;; obsolete-failure-report.el --- A replaced command's failure is reported again -*- lexical-binding: t; -*-

;; Run: emacs -Q --batch -L FZFA_DIR -l obsolete-failure-report.el

(provide 'fzf-native)
(require 'fzfa)
(defvar source (fzfa-make-source :command "false"))
(defvar reports 0)
(defun fzfa--print (&rest _) (setq reports (1+ reports)))
(defun fzf-native-async-start (command &rest _) (make-symbol command))
(defun fzf-native-async-stop (_))
(defun fzf-native-async-submit (&rest _) 1)
(defun fzf-native-async-status (&rest _)
  (list :state 'complete :snapshot-generation 1 :producer-exit-status 7))
(defun fzf-native-async-snapshot (&rest _)
  (fzfa-source--restart source "true" #'ignore)
  (fzf-native-async-status))
(fzfa-source--restart source "false" #'ignore)
(fzfa--source-async-out source "" nil)
(prin1 reports)
;; prints: 2
;; should: 1
