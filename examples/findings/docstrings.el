;;; docstrings.el --- The picker differs from its documentation -*- lexical-binding: t; -*-

;; Run: emacs -Q --batch -L FZFA_DIR -l docstrings.el

(provide 'fzf-native)
(require 'fzfa)
(dolist (name '(fzf-native-async-stop fzf-native-async-status fzf-native-async-snapshot)) (fset name #'ignore))
(defun fzf-native-async-start (command &rest _) (print (list 'spawns command)))
(defun fzf-native-async-submit (&rest _) 1)
(defun fzf-native-score-all (candidates &rest _) (mapcar (lambda (c) (propertize c 'completion-score 1)) candidates))
(defun pick (specs user &rest keys)
  (let ((completing-read-function
         (lambda (_prompt table _predicate _match initial &rest _)
           (with-temp-buffer (insert (or initial "")) (run-hooks 'minibuffer-setup-hook) (funcall user table)))))
    (apply #'fzfa--read specs keys)))
(defvar history nil)
(defvar two '((:name "a" :candidates ("beta" "zeta") :history history :action list) (:name "b" :candidates ("x"))))

(pick two (lambda (table) (car (funcall table "" nil t))))
(print (length (car history)))                              ; tag-in-history: 5, not 4
(setq history '("zeta"))
(pick two (lambda (table) (print (substring-no-properties (car (funcall table "a" nil t)) 0 4)) nil))
                                                            ; tie-ignores-history: "beta", not "zeta"
(print (pick two (lambda (table) (funcall table "" nil t) (call-interactively (key-binding ">"))
                   (car (funcall table (buffer-string) nil t)))
             :narrow-idx 0))                                ; rows-without-source: a string, not the action's list
(pick '((:name "a" :command "ls -a" :display compact))
      (lambda (table) (funcall table (buffer-string) nil t) (print (overlays-in 1 (point-max))) nil))
                                                            ; unfolded-start: nil, not an overlay
(let ((fzfa-prompt-function (lambda (data) (print (plist-get data :command)) nil)))
  (pick '((:name "a" :candidates ("x"))) #'ignore))         ; empty-prompt-command: "", not nil
