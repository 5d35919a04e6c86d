;;; fzfa-request.el --- Requests to a command's matcher -*- lexical-binding: t; -*-

;;; Commentary:

;; A request is a record that is never changed.  Progress replaces it with another,
;; and only if the source still holds the very record that the progress started
;; from.  If not, something has happened inside a call, and the lookup is dropped.

;;; Code:

(eval-when-compile (require 'cl-lib))
(require 'fzfa-message)
(require 'fzfa-options)

(declare-function fzf-native-async-submit "ext:fzf-native")
(declare-function fzf-native-async-status "ext:fzf-native")
(declare-function fzf-native-async-snapshot "ext:fzf-native")

(cl-defstruct (fzfa--request (:constructor fzfa--request (question &optional id output edition)) (:copier nil))
  "A QUESTION, with the matcher's ID for it and the OUTPUT that it has come to.
A final output is good for one EDITION, and a failed one for ever."
  (question nil :read-only t) (id nil :read-only t) (output nil :read-only t) (edition nil :read-only t))

(defun fzfa--source-clear-request (source)
  "Have SOURCE give up its request."
  (setf (fzfa-source-request source) nil))

(defun fzfa--insist (source request)
  "Drop this lookup unless SOURCE still holds REQUEST."
  (unless (eq request (fzfa-source-request source))
    (throw 'fzfa--dropped t)))

(defun fzfa--advance (source request id &optional output edition)
  "Replace SOURCE's REQUEST by one with ID, OUTPUT and EDITION, and return that."
  (fzfa--insist source request)
  (setf (fzfa-source-request source) (fzfa--request (fzfa--request-question request) id output edition)))

(defun fzfa--fail (source request cause total)
  "End SOURCE's REQUEST over TOTAL lines, and tell the user of the CAUSE."
  (let ((failed (fzfa--advance source request (fzfa--request-id request) (list 'failed cause total))))
    (fzfa--print "Matching failed: %s" cause)
    (fzfa--insist source failed)
    (fzfa--request-output failed)))

(defun fzfa--consult (source request function)
  "Return what the native FUNCTION says of SOURCE's REQUEST.
Tell the user if that is the first news of the command's failure."
  (let* ((run (fzfa-source-work source))
         (status (while-no-input (fzfa--call-native function (fzfa--run-handle run) (fzfa--request-id request)))))
    (when (eq status t)
      (throw 'fzfa--dropped t))
    (fzfa--insist source request)
    (when-let* ((cause (or (plist-get status :producer-error) (plist-get status :producer-exit-status)))
                ((not (eql cause 0)))
                ((not (cl-shiftf (fzfa--run-reported run) t))))
      (fzfa--print "The command failed: %s" cause)
      (fzfa--insist source request))
    status))

(defun fzfa--edition (status)
  "Return what tells one list of matches from another, if STATUS has a whole one."
  (and (eq (plist-get status :state) 'complete) (not (plist-get status :stale))
       (cons (plist-get status :snapshot-generation) (fzfa--highlighting-options))))

(defun fzfa--collect (source request)
  "Copy the matches of SOURCE's REQUEST out of the matcher, and return the output."
  (let ((snapshot (fzfa--consult source request #'fzf-native-async-snapshot)))
    (if-let* ((edition (fzfa--edition snapshot)))
        (fzfa--request-output
         (fzfa--advance source request (fzfa--request-id request)
                        (cons 'final (mapcar (lambda (key) (plist-get snapshot key)) '(:candidates :filtered :total)))
                        edition))
      (cons 'pending (plist-get snapshot :pool-generation)))))

(defun fzfa--follow (source request &optional new)
  "Return the output of SOURCE's REQUEST, which has an id.
If the matcher has lost it, submit it again, unless it is NEW."
  (let* ((status (fzfa--consult source request #'fzf-native-async-status))
         (state (plist-get status :state))
         (total (plist-get status :pool-generation))
         (edition (fzfa--edition status))
         (output (fzfa--request-output request)))
    (cond ((eq (car output) 'failed) (list 'failed (cadr output) total))
          ((and edition (equal edition (fzfa--request-edition request))) output)
          (edition (fzfa--collect source request))
          ((eq state 'failed) (fzfa--fail source request (or (plist-get status :error) "no reason was given") total))
          ((or new (memq state '(nil queued running complete))) (cons 'pending total))
          (t (fzfa--submit source (fzfa--request-question request))))))

(defun fzfa--submit (source question)
  "Put QUESTION to the matcher of SOURCE, and return the output."
  (let ((request (setf (fzfa-source-request source) (fzfa--request question))))
    (pcase (condition-case problem
               (fzfa--call-native #'fzf-native-async-submit (fzfa--handle source) (car question) (cadr question))
             (error (error-message-string problem)))
      (0 '(pending))
      ((and (pred integerp) id) (fzfa--follow source (fzfa--advance source request id) t))
      (cause (fzfa--fail source request (or cause "the request was refused") nil)))))

(defun fzfa--source-async-out (source query limit)
  "Return what SOURCE's command has for QUERY, with at most LIMIT matches.
That is (final CANDIDATES FILTERED TOTAL), (pending . TOTAL),
\(failed ERROR TOTAL), or t if the lookup was interrupted or overtaken."
  (unless (fboundp 'fzf-native-async-submit)
    (error "Commands need a newer fzf-native"))
  (let* ((question `(,query ,limit ,@(fzfa--matching-options)))
         (held (fzfa-source-request source))
         (request (and held (equal question (fzfa--request-question held)) held)))
    (catch 'fzfa--dropped
      (cond ((not (fzfa--handle source)) '(pending))
            ((and request (fzfa--request-id request)) (fzfa--follow source request))
            ((and request (fzfa--request-output request)))
            (t (fzfa--submit source question))))))

(provide 'fzfa-request)
;;; fzfa-request.el ends here
