;;; empty-list.el --- An empty list's filter is run as a command -*- lexical-binding: t; -*-

;; Run: emacs -Q --batch -L FZFA_DIR -l empty-list.el

(provide 'fzf-native)
(require 'fzfa)
(defvar spawned nil)
(defun fzf-native-async-start (command &rest _) (car (push command spawned)))
(dolist (name '(fzf-native-async-stop fzf-native-async-submit fzf-native-async-status fzf-native-async-snapshot))
  (fset name #'ignore))
(let ((completing-read-function
       (lambda (_prompt table _predicate _match initial &rest _)
         (funcall table (concat (or (car-safe initial) initial) "notes") nil t)
         (sleep-for 0.5)
         nil)))
  (fzfa-completing-read :candidates nil :display 'full))
(prin1 spawned)
;; prints: ("notes")
;; should: nil
