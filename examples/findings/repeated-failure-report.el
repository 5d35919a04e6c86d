;;; repeated-failure-report.el --- A failure is reported during its own report -*- lexical-binding: t; -*-

;; Run: emacs -Q --batch -L FZFA_DIR -l repeated-failure-report.el

(provide 'fzf-native)
(require 'fzfa)
(defun fzf-native-async-start (&rest _) 'handle)
(defun fzf-native-async-submit (&rest _) 1)
(defun fzf-native-async-status (&rest _) (list :state 'failed :error "out of memory"))
(dolist (name '(fzf-native-async-stop fzf-native-async-snapshot)) (fset name #'ignore))
(defvar source (fzfa-make-source :command "ls"))
(defvar reports 0)
(defun fzfa--print (&rest _)
  (when (= (setq reports (1+ reports)) 1)
    (fzfa--source-async-out source "" nil)))
(fzfa-source--restart source "ls" #'ignore)
(fzfa--source-async-out source "" nil)
(prin1 reports)
;; prints: 2
;; should: 1
