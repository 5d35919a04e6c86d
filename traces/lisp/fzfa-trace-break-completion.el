;;; fzfa-trace-break-completion.el --- Defects of the list that a frontend gets -*- lexical-binding: t; -*-

;;; Commentary:

;; These stand between the picker and its frontend.

;;; Code:

(require 'fzfa-trace-completion)
(require 'fzfa-trace-fault)

(defun fzfa-trace--changed (before after)
  "Return AFTER, which a defect puts in place of BEFORE."
  (unless (eq before after)
    (fzfa-trace-trigger))
  after)

(defun fzfa-trace--around-lookups (change)
  "Answer each lookup with what CHANGE makes of the picker's answer."
  (fzfa-trace-around fzfa--read (&rest arguments)
    (let* ((frontend completing-read-function)
           (completing-read-function
            (lambda (prompt table &rest others)
              (apply frontend prompt
                     (lambda (input predicate action)
                       (let ((answer (funcall table input predicate action)))
                         (if (eq action t) (fzfa-trace--changed answer (funcall change answer)) answer)))
                     others))))
      (apply original arguments))))

(defun fzfa-trace--cached-twin (list)
  "Return a snapshot or kept list with the same candidates as LIST, or else LIST."
  (or (car (member list (nconc (fzfa-trace-each-source snapshot) (fzfa-trace-each-source last-result))))
      list))

(defun fzfa-trace-defect-nil-result ()
  "Answer each lookup with no candidates."
  (fzfa-trace--around-lookups #'ignore))

(defun fzfa-trace-defect-stripped-properties ()
  "Answer each lookup with candidates that have lost their text properties."
  (fzfa-trace--around-lookups
   (lambda (list)
     (if (seq-some #'object-intervals list) (mapcar #'substring-no-properties list) list))))

(defun fzfa-trace-defect-shared-result ()
  "Answer a lookup with a source's own list, where one would do."
  (fzfa-trace--around-lookups #'fzfa-trace--cached-twin))

(defun fzfa-trace-defect-shared-push ()
  "Push a source's own list to Ivy, where one would do."
  (fzfa-trace-around ivy--set-candidates (list)
    (funcall original (fzfa-trace--changed list (fzfa-trace--cached-twin list)))))

(provide 'fzfa-trace-break-completion)
;;; fzfa-trace-break-completion.el ends here
