;;; fzfa-trace-break-native.el --- Defects of command sources -*- lexical-binding: t; -*-

;;; Commentary:

;; These break the ownership, the economy and the settings of requests to fzf-native.

;;; Code:

(require 'fzfa-trace-fault)
(require 'fzfa-trace-source)

(declare-function fzfa--source-clear-request "ext:fzfa")
(declare-function fzfa-source--restart "ext:fzfa")

(defvar fzfa-trace--last-owned nil
  "The (HANDLE . ID) with which this lookup last found its request to be owned.")

(defun fzfa-trace-defect-unowned-result ()
  "Take every answer for that of the source's own request."
  (fzfa-trace-around fzfa--source-request-owned-p (&rest arguments)
    (or (apply original arguments) (fzfa-trace-trigger))))

(defun fzfa-trace-defect-equal-id ()
  "Take an answer for the source's own if its handle and id are as they were."
  (fzfa-trace-around fzfa--source-async-out (&rest arguments)
    (let (fzfa-trace--last-owned)
      (apply original arguments)))
  (fzfa-trace-around fzfa--source-request-owned-p (source &rest arguments)
    (let ((handle (fzfa-trace-slot handle source))
          (id (fzfa-trace-slot request-id source)))
      (if (apply original source arguments)
          (setq fzfa-trace--last-owned (cons handle id))
        (and (eq handle (car fzfa-trace--last-owned))
             (eql id (cdr fzfa-trace--last-owned))
             (fzfa-trace-trigger))))))

(defun fzfa-trace-defect-undebounced-restart ()
  "Restart on each edit, without waiting for a pause."
  (fzfa-trace-around fzfa-source--debounce-restart (&rest arguments)
    (fzfa-trace-trigger)
    (apply #'fzfa-source--restart arguments)))

(defun fzfa-trace-defect-silent-restart ()
  "Restart without a redraw."
  (fzfa-trace-around fzfa-source--restart (source command _refresh)
    (funcall original source command #'fzfa-trace-trigger)))

(defun fzfa-trace-defect-resubmitted-request ()
  "Submit a request again on each redraw."
  (fzfa-trace-around fzfa--source-async-out (source &rest arguments)
    (unless (eql (fzfa-trace-slot request-id source) 0)
      (fzfa-trace-trigger)
      (fzfa--source-clear-request source))
    (apply original source arguments)))

(defun fzfa-trace-defect-rematerialized-result ()
  "Materialize each result twice."
  (fzfa-trace-around fzf-native-async-snapshot (&rest arguments)
    (apply original arguments)
    (fzfa-trace-trigger)
    (apply original arguments)))

(defun fzfa-trace-defect-cache-outlives-request ()
  "Keep a request's output when the request is given up."
  (fzfa-trace-around fzfa--source-clear-request (source)
    (let ((output (fzfa-trace-slot request-output source))
          (key (fzfa-trace-slot request-materialization-key source)))
      (funcall original source)
      (when (and key (fzfa-trace-trigger))
        (fzfa-trace-set-slot 'request-output source output)
        (fzfa-trace-set-slot 'request-materialization-key source key)))))

(defun fzfa-trace-defect-spec-ignored ()
  "Make each source without the options in its spec."
  (fzfa-trace-around fzfa-make-source (&rest options)
    (apply original (if (plist-get options :spec) (and (fzfa-trace-trigger) `(:spec nil ,@options)) options))))

(defun fzfa-trace-defect-blank-while-pending ()
  "Take a request that is pending for one that has found nothing."
  (fzfa-trace-around fzfa--source-async-out (source &rest arguments)
    (let ((outcome (apply original source arguments)))
      (if (and (eq (car-safe outcome) 'pending) (fzfa-trace-slot last-result source) (fzfa-trace-trigger))
          (list 'final nil 0 0)
        outcome))))

(defun fzfa-trace-defect-unbridged-settings ()
  "Call fzf-native without giving it the subject's settings."
  (fzfa-trace-around fzfa--bridge-defcustoms (function &rest arguments)
    (fzfa-trace-trigger)
    (apply function arguments)))

(defun fzfa-trace-defect-escaped-setting ()
  "Leave the subject's case mode in fzf-native when a call signals."
  (fzfa-trace-around fzfa--bridge-defcustoms (&rest arguments)
    (let (returned)
      (unwind-protect
          (prog1 (apply original arguments)
            (setq returned t))
        (unless returned
          (fzfa-trace-trigger)
          (set-default-toplevel-value 'fzf-native-case-mode (symbol-value 'fzfa-case-mode)))))))

(provide 'fzfa-trace-break-native)
;;; fzfa-trace-break-native.el ends here
