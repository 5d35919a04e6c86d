;;; fzfa-trace-break-native.el --- Defects of command sources -*- lexical-binding: t; -*-

;;; Commentary:

;; These break the ownership, the economy and the settings of requests to fzf-native.

;;; Code:

(eval-when-compile (require 'cl-lib))
(require 'fzfa-trace-backend)
(require 'fzfa-trace-fault)
(require 'fzfa-trace-source)

(declare-function fzfa--source-clear-request "ext:fzfa")
(declare-function fzfa-source--restart "ext:fzfa")

(defun fzfa-trace--keep-discarded (keep-p)
  "Have a lookup give the matches that it has copied and discarded, if KEEP-P.
That gets their handle, and the id that they were asked for."
  (fzfa-trace-around-private fzfa--source-async-out (&rest arguments)
    (let* ((snapshot (symbol-function 'fzf-native-async-snapshot))
           copied
           (outcome (cl-letf (((symbol-function 'fzf-native-async-snapshot)
                               (lambda (handle &optional id) (cddr (setq copied `(,handle ,id . ,(funcall snapshot handle id)))))))
                      (apply original arguments))))
      (pcase copied
        ((and `(,handle ,id . ,status)
              (guard (and (eq outcome t) (eq (plist-get status :state) 'complete) (funcall keep-p handle id))))
         (fzfa-trace-trigger)
         (list 'final (plist-get status :candidates) (plist-get status :filtered) (plist-get status :total)))
        (_ outcome)))))

(defun fzfa-trace-defect-unowned-result ()
  "Take every answer for that of the source's own request."
  (fzfa-trace--keep-discarded #'always))

(defun fzfa-trace-defect-equal-id ()
  "Take an answer for the source's own if its handle and id are as they were."
  (fzfa-trace--keep-discarded
   (lambda (handle id) (and (not (fzfa-trace-handle-stopped handle)) (eql id (fzfa-trace-handle-id handle))))))

(defun fzfa-trace-defect-undebounced-restart ()
  "Restart on each edit, without waiting for a pause."
  (fzfa-trace-around-private fzfa-source--debounce-restart (&rest arguments)
    (fzfa-trace-trigger)
    (apply #'fzfa-trace-call #'fzfa-source--restart arguments)))

(defun fzfa-trace-defect-silent-restart ()
  "Restart without a redraw."
  (fzfa-trace-around-private fzfa-source--restart (source command _refresh)
    (funcall original source command #'fzfa-trace-trigger)))

(defun fzfa-trace-defect-resubmitted-request ()
  "Submit a request again on each redraw."
  (fzfa-trace-around-private fzfa--source-async-out (source &rest arguments)
    (when (> fzfa-trace-submits 0)
      (fzfa-trace-trigger)
      (fzfa--source-clear-request source))
    (apply original source arguments)))

(defun fzfa-trace-defect-rematerialized-result ()
  "Materialize each result twice."
  (fzfa-trace-around fzf-native-async-snapshot (&rest arguments)
    (apply original arguments)
    (fzfa-trace-trigger)
    (apply original arguments)))

(defun fzfa-trace-defect-spec-ignored ()
  "Make each source without the options in its spec."
  (fzfa-trace-around fzfa-make-source (&rest options)
    (apply original (if (plist-get options :spec) (and (fzfa-trace-trigger) `(:spec nil ,@options)) options))))

(defun fzfa-trace-defect-blank-while-pending ()
  "Take a request that is pending for one that has found nothing."
  (fzfa-trace-around-private fzfa--source-async-out (source &rest arguments)
    (let ((outcome (apply original source arguments)))
      (if (and (eq (car-safe outcome) 'pending) (fzfa-trace-slot last-result source) (fzfa-trace-trigger))
          (list 'final nil 0 0)
        outcome))))

(defun fzfa-trace--around-native (wrap)
  "Give WRAP each call of fzf-native that has options, as a function to call."
  (dolist (name '(fzf-native-async-start fzfa-trace--submit fzfa-trace--status fzfa-trace--snapshot fzf-native-score-all))
    (let ((original (symbol-function name)))
      (fzfa-trace-save-function name)
      (fset name (lambda (&rest arguments) (funcall wrap (lambda () (apply original arguments))))))))

(defun fzfa-trace-defect-unbridged-settings ()
  "Call fzf-native without giving it the subject's settings."
  (fzfa-trace--around-native
   (lambda (call)
     (fzfa-trace-trigger)
     (cl-progv fzfa-trace--bridged-options (mapcar #'default-toplevel-value fzfa-trace--bridged-options)
       (funcall call)))))

(defun fzfa-trace-defect-escaped-setting ()
  "Leave the subject's case mode in fzf-native when a call signals."
  (fzfa-trace--around-native
   (lambda (call)
     (let (returned)
       (unwind-protect
           (prog1 (funcall call)
             (setq returned t))
         (unless returned
           (fzfa-trace-trigger)
           (set-default-toplevel-value 'fzf-native-case-mode (symbol-value 'fzfa-case-mode))))))))

(provide 'fzfa-trace-break-native)
;;; fzfa-trace-break-native.el ends here
