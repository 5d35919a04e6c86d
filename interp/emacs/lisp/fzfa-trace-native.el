;;; fzfa-trace-native.el --- Drive one command source -*- lexical-binding: t; -*-

;;; Commentary:

;; The driver of the native model, and the mends for its known gaps.

;;; Code:

(require 'fzfa-trace-minibuffer)
(require 'fzfa-trace-poller)

(declare-function fzfa-make-source "ext:fzfa")
(declare-function fzfa--source-async-out "ext:fzfa")
(declare-function fzfa--source-clear-request "ext:fzfa")
(declare-function fzfa-source--debounce-restart "ext:fzfa")
(declare-function fzfa-source--restart "ext:fzfa")
(declare-function fzfa-source--stop "ext:fzfa")
(defvar fzfa--async-failed-producers)

(defconst fzfa-trace--options
  '((limit . fzfa-max-candidates) (case . fzfa-case-mode) (fuzzy . fzfa-fuzzy)
    (filter-length . fzf-native-filter-only-length) (filter-logic . fzf-native-filter-only-logic)
    (highlight . fzfa-highlight) (highlighter . fzf-native-highlight-fn) (line-length . fzfa-max-line-length))
  "The variable behind each option of the verb set.")

(fzfa-trace-defstate fzfa-trace--outcome 'none
  "What the last lookup returned.")

(defun fzfa-trace--spell-outcome (outcome)
  "Return a record of OUTCOME, which a lookup has just returned."
  (let ((count (lambda (number) (fzfa-trace-atom (or number 'none)))))
    (pcase outcome
      ('t (list :kind 'discarded))
      (`(final ,candidates ,filtered ,total)
       (list :kind 'final :candidates (fzfa-trace-candidates candidates)
             :filtered (funcall count filtered) :total (funcall count total)))
      (`(pending . ,total) (list :kind 'pending :total (funcall count total)))
      (`(failed ,text ,total) (list :kind 'failed :cause (fzfa-trace-cause text) :total (funcall count total)))
      (_ (list :lisp (fzfa-trace-describe outcome))))))

(defmacro fzfa-trace-define-backend-driver (model start teardown &rest fields)
  "Define MODEL's driver from START, TEARDOWN, FIELDS and the backend's fields."
  (declare (indent 1))
  `(fzfa-trace-define-driver ,model
     (progn (setq fzfa-trace-reporting t) ,start)
     ,teardown
     ,@fields
     (refreshes atom fzfa-trace-refreshes)
     (running data fzfa-trace-running)
     (spawned data fzfa-trace-spawned)
     (submits atom fzfa-trace-submits)
     (submitted data fzfa-trace-submitted)
     (materialized atom fzfa-trace-materialized)
     (bridged data fzfa-trace-bridged)
     (escaped data (fzfa-trace-escaped))
     (reports log fzfa-trace-reports)
     (timers data (fzfa-trace-timers))))

(fzfa-trace-define-backend-driver native
  (setq fzfa-trace-source (fzfa-make-source :command "trace"))
  (fzfa-source--stop fzfa-trace-source)
  (outcome data fzfa-trace--outcome)
  (handle atom (let ((handle (fzfa-trace-slot handle fzfa-trace-source)))
                 (if (fzfa-trace-handle-p handle) (fzfa-trace-handle-number handle) (or handle 'none))))
  (request atom (fzfa-trace-slot request-id fzfa-trace-source))
  (command atom (or (fzfa-trace-slot current-cmd fzfa-trace-source) 'none)))

(fzfa-trace-verb (native) restart (command)
  (fzfa-source--restart fzfa-trace-source command #'fzfa-trace-refresh))

(fzfa-trace-verb (native) edit (command)
  (fzfa-source--debounce-restart fzfa-trace-source command #'fzfa-trace-refresh))

(fzfa-trace-verb (native) lookup (query)
  (setq fzfa-trace--outcome
        (fzfa-trace--spell-outcome
         (fzfa--source-async-out fzfa-trace-source query (symbol-value 'fzfa-max-candidates)))))

(fzfa-trace-verb (native) clear ()
  (fzfa--source-clear-request fzfa-trace-source))

(fzfa-trace-verb (native picker) set (option value)
  (set (alist-get option fzfa-trace--options) (pcase value ((or 'none 'false) nil) ('true t) (_ value))))

(defun fzfa-trace-mend-overtaken-spawn ()
  "Stop the newest handle, and give the source the one that overtook it, if any."
  (let ((newest (car fzfa-trace--handles)))
    (fzfa-trace--stop newest)
    (when (eq (fzfa-trace-slot handle fzfa-trace-source) newest)
      (fzfa-trace-set-slot 'handle fzfa-trace-source
                           (and fzfa-trace-running (fzfa-trace-handle (car (last fzfa-trace-running))))))))

(defun fzfa-trace-mend-obsolete-failure ()
  "Take stopped handles off the subject's list of reported failures."
  (when (boundp 'fzfa--async-failed-producers)
    (setq fzfa--async-failed-producers
          (seq-filter (lambda (handle) (memq (fzfa-trace-handle-number handle) fzfa-trace-running))
                      fzfa--async-failed-producers))))

(provide 'fzfa-trace-native)
;;; fzfa-trace-native.el ends here
