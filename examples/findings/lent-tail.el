;;; lent-tail.el --- A frontend destroys a source's kept list -*- lexical-binding: t; -*-

;; Run: emacs -Q --batch -L FZFA_DIR -l lent-tail.el

(provide 'fzf-native)
(require 'fzfa)
(defun fzf-native-async-start (&rest _) 'handle)
(defun fzf-native-async-stop (_))
(defun fzf-native-async-submit (_ query &rest _) (1+ (length query)))
(defun fzf-native-async-status (_ &optional id)
  (list :state (if (eql id 1) 'complete 'running) :snapshot-generation 1))
(defun fzf-native-async-snapshot (&rest _)
  (list :state 'complete :snapshot-generation 1 :candidates (list "a" "b" "c") :filtered 3 :total 3))
(let ((completing-read-function
       (lambda (_ table &rest _)
         (nreverse (funcall table "" nil t))
         (prin1 (funcall table "b" nil t))
         nil)))
  (fzfa--read '((:name "ls" :command "ls"))))
;; prints: ("a")
;; should: ("a" "b" "c")
