;;; overtaken-spawn.el --- A restart keeps an overtaken handle -*- lexical-binding: t; -*-

;; Run: emacs -Q --batch -L FZFA_DIR -l overtaken-spawn.el

(provide 'fzf-native)
(require 'fzfa)
(defvar source (fzfa-make-source :command "old"))
(defvar running nil)
(defun fzf-native-async-start (command &rest _)
  (when (equal command "old") (fzfa-source--restart source "new" #'ignore))
  (car (push command running)))
(defun fzf-native-async-stop (handle) (setq running (delete handle running)))
(dolist (name '(fzf-native-async-submit fzf-native-async-status fzf-native-async-snapshot))
  (fset name #'ignore))
(fzfa-source--restart source "old" #'ignore)
(fzfa-source--stop source)
(prin1 running)
;; prints: ("new")
;; should: nil
