;;; fzfa-trace-break-boundary.el --- Defects at the subject's boundary -*- lexical-binding: t; -*-

;;; Commentary:

;; Each of these stands between the subject and what records it, and knows nothing
;; of how the subject works.  So a lawful change to fzfa cannot disarm one.

;;; Code:

(require 'fzfa-trace-break-cleanup)
(require 'fzfa-trace-break-completion)
(require 'fzfa-trace-fault)
(require 'fzfa-trace-picker)

;;;; Producers

(defun fzfa-trace--when-stale (act)
  "Call ACT with the newest callback and the list, in place of a stale callback."
  (fzfa-trace-around fzfa-trace--answer-request (request list)
    (let ((newest (seq-find (lambda (other) (eq (cadr other) (cadr request))) fzfa-trace--requests)))
      (funcall original
               (if (eq newest request)
                   request
                 (append (take 3 request) (lambda (list) (fzfa-trace-trigger) (funcall act (cdddr newest) list))))
               list))))

(defun fzfa-trace-defect-stale-answer-taken ()
  "Take the answer to an older request for that to the newest."
  (fzfa-trace--when-stale #'funcall))

(defun fzfa-trace-defect-stale-answer-redraws ()
  "Redraw for the answer to an older request."
  (fzfa-trace--when-stale (lambda (&rest _) (dotimes (_ 3) (run-with-idle-timer 0 nil #'fzfa-trace--producer-refresh)))))

(defun fzfa-trace-defect-aliased-answer ()
  "Write on the list that has been published."
  (fzfa-trace-around fzfa-trace--answer-request (request list)
    (funcall original request list)
    (when-let* ((snapshot (fzfa-trace-slot snapshot fzfa-trace-source)))
      (fzfa-trace-trigger)
      (setcar snapshot "overwritten"))))

(defun fzfa-trace-defect-stop-ignored ()
  "Leave a source as it is when it is stopped."
  (fzfa-trace-around-private fzfa-source--stop (&rest _) (fzfa-trace-trigger)))

(defun fzfa-trace-defect-redraw-after-stop ()
  "Redraw once a source has been stopped."
  (fzfa-trace-around-private fzfa-source--stop (&rest arguments)
    (apply original arguments)
    (fzfa-trace-trigger)
    (run-with-idle-timer 0 nil #'fzfa-trace--producer-refresh)))

(defun fzfa-trace-defect-asked-twice ()
  "Put each query to a producer twice."
  (fzfa-trace-around fzfa-trace-produce (query &rest others)
    (fzfa-trace-trigger)
    (fzfa-trace-record ask 0 0 query)
    (apply original query others)))

(defun fzfa-trace-defect-one-kind ()
  "Take every source for a list."
  (fzfa-trace-around-private fzfa--candidates-kind (&rest arguments)
    (fzfa-trace--changed (apply original arguments) 'list)))

(defun fzfa-trace-defect-refresh-withheld ()
  "Never redraw for an answer."
  (fzfa-trace-around fzfa-trace--producer-refresh () (fzfa-trace-trigger)))

(defun fzfa-trace-defect-redraw-before-answer ()
  "Redraw just before an answer is stored, and not afterwards."
  (let ((refresh (symbol-function 'fzfa-trace--producer-refresh)))
    (fzfa-trace-around fzfa-trace--producer-refresh () (fzfa-trace-trigger))
    (fzfa-trace-around fzfa-trace--answer-request (&rest arguments)
      (funcall refresh)
      (apply original arguments))))

(defun fzfa-trace-defect-edit-dropped ()
  "Never restart for an edit."
  (fzfa-trace-around-private fzfa-source--debounce-restart (&rest _) (fzfa-trace-trigger)))

;;;; Commands

(defun fzfa-trace-defect-handle-left-running ()
  "Never stop a command."
  (fzfa-trace-around fzf-native-async-stop (&rest _) (fzfa-trace-trigger) nil))

(fzfa-trace-defstate fzfa-trace--earlier-result nil
  "The last final result of a lookup.")

(defun fzfa-trace-defect-earlier-result ()
  "Give the last final result in place of one that is pending or discarded."
  (fzfa-trace-around-private fzfa--source-async-out (&rest arguments)
    (let ((outcome (apply original arguments)))
      (cond ((eq (car-safe outcome) 'final) (setq fzfa-trace--earlier-result outcome))
            (fzfa-trace--earlier-result (fzfa-trace-trigger) fzfa-trace--earlier-result)
            (t outcome)))))

(defun fzfa-trace-defect-always-pending ()
  "Never let a lookup end."
  (fzfa-trace-around-private fzfa--source-async-out (&rest arguments)
    (apply original arguments)
    (fzfa-trace-trigger)
    '(pending)))

(defun fzfa-trace-defect-submitted-twice ()
  "Submit each request twice."
  (fzfa-trace-around fzfa-trace--submit (&rest arguments)
    (fzfa-trace-trigger)
    (apply original arguments)
    (apply original arguments)))

(defun fzfa-trace-defect-failure-retried ()
  "Submit a request again whenever it is found to have failed."
  (fzfa-trace-around fzfa-trace--status (handle &rest arguments)
    (when (eq (fzfa-trace-handle-state handle) 'failed)
      (fzfa-trace-trigger)
      (dlet ((fzf-native-case-mode (symbol-value 'fzfa-case-mode)) (fzf-native-fuzzy (symbol-value 'fzfa-fuzzy)))
        (fzfa-trace--submit handle (fzfa-trace-handle-query handle) (fzfa-trace-handle-limit handle))))
    (apply original handle arguments)))

(defun fzfa-trace-defect-settings-withheld ()
  "Submit requests without the user's case mode."
  (fzfa-trace-around fzfa-trace--submit (&rest arguments)
    (fzfa-trace-trigger)
    (dlet ((fzf-native-case-mode 'unbridged)) (apply original arguments))))

(defun fzfa-trace-defect-setting-left-behind ()
  "Leave the user's case mode in fzf-native after a submit."
  (fzfa-trace-around fzfa-trace--submit (&rest arguments)
    (fzfa-trace-trigger)
    (set-default-toplevel-value 'fzf-native-case-mode (symbol-value 'fzfa-case-mode))
    (apply original arguments)))

(defun fzfa-trace-defect-unthrottled-redraws ()
  "Redraw for every generation, however soon it comes."
  (fzfa-trace-around-private fzfa--make-poll-fn (sources alive-p refresh _shown-p &rest others)
    (apply original sources alive-p refresh (lambda () (fzfa-trace-trigger) nil) others)))

;;;; Messages

(defun fzfa-trace-defect-message-repeated ()
  "Give each message twice."
  (fzfa-trace-around message (&rest arguments)
    (fzfa-trace-trigger)
    (apply original arguments)
    (apply original arguments)))

(defun fzfa-trace-defect-message-dropped ()
  "Give no message."
  (fzfa-trace-around message (&rest _) (fzfa-trace-trigger) nil))

(defun fzfa-trace-defect-unlogged-message ()
  "Keep messages out of the log."
  (fzfa-trace-around message (&rest arguments)
    (fzfa-trace-trigger)
    (let (message-log-max) (apply original arguments))))

;;;; Pickers

(defun fzfa-trace-defect-frontend-not-told ()
  "Leave a frontend its cached list when there is a new one."
  (fzfa-trace-around fzfa-trace--pull (_cached) (fzfa-trace-trigger) (funcall original t)))

(defun fzfa-trace-defect-drawn-elsewhere ()
  "Redraw in the window that the user has gone to."
  (fzfa-trace-around fzfa-trace--pull (cached)
    (with-current-buffer (if (and fzfa-trace--away (fzfa-trace-trigger)) (window-buffer fzfa-trace--away) (current-buffer))
      (funcall original cached))))

(defun fzfa-trace-defect-reordered-matches ()
  "Show a command's matches worst first."
  (fzfa-trace-around fzfa-trace--snapshot (&rest arguments)
    (let ((snapshot (apply original arguments)))
      (and snapshot (fzfa-trace-trigger) (plist-put snapshot :candidates (nreverse (plist-get snapshot :candidates)))))))

(defun fzfa-trace-defect-blank-until-answered ()
  "Show nothing while the matcher works."
  (fzfa-trace--around-lookups
   (lambda (list) (if (seq-some #'fzfa-trace--in-flight fzfa-trace--handles) nil list))))

(defun fzfa-trace-defect-draw-after-close ()
  "Draw an answer that comes after the picker has ended."
  (fzfa-trace-around fzfa-trace-produce (query callback &rest others)
    (apply original query
           (lambda (list)
             (funcall callback list)
             (unless fzfa-trace--open
               (fzfa-trace-trigger)
               (fzfa-trace--receive list)))
           others)))

(defun fzfa-trace--idle-for-ever ()
  "Call this function again after each second of idleness."
  (run-with-idle-timer 1 nil #'fzfa-trace--idle-for-ever))

(defun fzfa-trace-defect-endless-idle-timer ()
  "Leave behind a picker an idle timer that keeps setting itself."
  (fzfa-trace--leak-in-picker #'fzfa-trace--idle-for-ever))

(provide 'fzfa-trace-break-boundary)
;;; fzfa-trace-break-boundary.el ends here
