;;; abandoned-handles.el --- A failed spawn leaves commands running -*- lexical-binding: t; -*-

;; Run: emacs -Q --batch -L FZFA_DIR -l abandoned-handles.el

(provide 'fzf-native)
(require 'fzfa)
(defvar running nil)
(defun fzf-native-async-start (command &rest _)
  (if (equal command "second") (error "Cannot spawn") (car (push command running))))
(defun fzf-native-async-stop (handle) (setq running (delete handle running)))
(dolist (name '(fzf-native-async-submit fzf-native-async-status fzf-native-async-snapshot))
  (fset name #'ignore))
(ignore-errors (fzfa--read '((:name "1" :command "first") (:name "2" :command "second"))))
(prin1 running)
;; prints: ("first")
;; should: nil
