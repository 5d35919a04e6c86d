;;; fzfa-trace-producer.el --- Drive one callback source -*- lexical-binding: t; -*-

;;; Commentary:

;; The driver of the producer model, and the scripted producer that the picker shares.

;;; Code:

(require 'fzfa-trace-source)

(declare-function fzfa-make-source "ext:fzfa")
(declare-function fzfa--candidates-kind "ext:fzfa")
(declare-function fzfa--source-fetch "ext:fzfa")
(declare-function fzfa-source--debounce-restart "ext:fzfa")
(declare-function fzfa-source--restart "ext:fzfa")
(declare-function fzfa-source--stop "ext:fzfa")

(fzfa-trace-defstate fzfa-trace-source nil
  "The source under test, in a model that has only one.")

(fzfa-trace-defstate fzfa-trace-refreshes 0
  "How often the frontend has been asked to redraw.")

(fzfa-trace-defstate fzfa-trace-producer-calls 0
  "How often a candidate function has been called.")

(fzfa-trace-defstate fzfa-trace-asked 'none
  "The query that a producer got last.")

(fzfa-trace-defstate fzfa-trace--requests nil
  "The requests to producers, newest first, as (STEP SOURCE NUMBER . CALLBACK).")

(fzfa-trace-defstate fzfa-trace--fetch-refresh #'fzfa-trace--producer-refresh
  "The refresh function that a fetch is given.")

(fzfa-trace-defstate fzfa-trace--early-answer nil
  "A list of the answer that the next producer call gives at once, or nil.")

(fzfa-trace-defstate fzfa-trace--candidates #'fzfa-trace-produce
  "What the source was given as its candidates.")

(fzfa-trace-defstate fzfa-trace--kind 'none
  "What the subject said of `fzfa-trace--candidates'.")

(fzfa-trace-defstate fzfa-trace--issued 'false
  "What the last fetch returned.")

(fzfa-trace-defstate fzfa-trace--refresh-views nil
  "What each refresh since the last frame saw, newest first.")

(defun fzfa-trace-produce (query callback &optional source)
  "Keep CALLBACK, the way to answer QUERY, for a later step.
SOURCE is the producer's position in a picker."
  (let ((answer fzfa-trace--early-answer)
        (request `(,fzfa-trace-step ,(or source 0) ,(1+ (or (nth 2 (car fzfa-trace--requests)) -1)) . ,callback)))
    (setq fzfa-trace--early-answer nil
          fzfa-trace-asked query
          fzfa-trace-producer-calls (1+ fzfa-trace-producer-calls))
    (push request fzfa-trace--requests)
    (fzfa-trace-record ask (nth 1 request) (nth 2 request) (fzfa-trace-atom query))
    (fzfa-trace-seam 'producer)
    (when answer
      (fzfa-trace--answer-request request (car answer)))))

(defun fzfa-trace--answer-request (request list)
  "Call REQUEST's callback with LIST."
  (fzfa-trace-record answer (nth 1 request) (nth 2 request) (fzfa-trace-hand-over list))
  (funcall (cdddr request) list))

(defun fzfa-trace--yield (list)
  "Return a fresh copy of LIST, as a candidate function does."
  (setq fzfa-trace-producer-calls (1+ fzfa-trace-producer-calls))
  (fzfa-trace-record yield)
  (fzfa-trace-seam 'producer)
  (mapcar #'copy-sequence list))

(defun fzfa-trace-deliver (label list &optional source)
  "Answer with LIST the requests of the step LABEL, or `all', to SOURCE or any."
  (let ((rest fzfa-trace--requests) request requests)
    (while (setq request (if (eq label 'all) (car rest) (assq label rest)))
      (when (or (not source) (eq (cadr request) source))
        (push request requests))
      (setq rest (cdr (memq request rest))))
    (fzfa-trace-unless-idle (requests)
      (while (cdr requests)
        (fzfa-trace--answer-request (pop requests) (mapcar #'copy-sequence list)))
      (fzfa-trace--answer-request (car requests) list))))

(defun fzfa-trace-answer-late ()
  "Call every saved callback."
  (let ((shown (and fzfa-trace--requests (fzfa-trace-candidates '("late")))))
    (dolist (request (reverse fzfa-trace--requests))
      (fzfa-trace-record answer (nth 1 request) (nth 2 request) shown)
      (funcall (cdddr request) (list "late")))))

(defun fzfa-trace--producer-refresh ()
  "Record the source as a frontend would find it now."
  (let* ((source fzfa-trace-source)
         (shown (fzfa-trace-candidates (fzfa-trace-slot snapshot source)))
         (total (fzfa-trace-atom (fzfa-trace-slot total source))))
    (fzfa-trace-record draw shown total)
    (setq fzfa-trace-refreshes (1+ fzfa-trace-refreshes))
    (when fzfa-trace-pins
      (push (list :snapshot shown :total total
                  :filtered (fzfa-trace-atom (fzfa-trace-slot filtered source))
                  :last-result (fzfa-trace-candidates (fzfa-trace-slot last-result source))
                  :token (fzfa-trace-atom (fzfa-trace-slot prod-token source)))
            fzfa-trace--refresh-views)))
  (fzfa-trace-seam 'refresh))

(fzfa-trace-define-driver producer
  (setq fzfa-trace-source (fzfa-make-source :spec (list :name "trace" :candidates fzfa-trace--candidates)))
  (progn (fzfa-source--stop fzfa-trace-source) (fzfa-trace-answer-late))
  (snapshot list (fzfa-trace-slot snapshot fzfa-trace-source))
  (total atom (fzfa-trace-slot total fzfa-trace-source))
  (kind atom fzfa-trace--kind)
  (calls count fzfa-trace-producer-calls)
  :private
  (filtered atom (fzfa-trace-slot filtered fzfa-trace-source))
  (last-result list (fzfa-trace-slot last-result fzfa-trace-source))
  (token atom (fzfa-trace-slot prod-token fzfa-trace-source))
  (epoch atom (fzfa-trace-slot request-epoch fzfa-trace-source))
  (query atom (let ((query (fzfa-trace-slot prod-input fzfa-trace-source))) (if (stringp query) query 'none)))
  (command atom (or (fzfa-trace-slot current-cmd fzfa-trace-source) 'none))
  (issued count fzfa-trace--issued)
  (asked atom fzfa-trace-asked)
  (refreshes count fzfa-trace-refreshes)
  (seen log fzfa-trace--refresh-views)
  (queued count (length fzfa-trace-queue)))

(fzfa-trace-verb (producer) source (kind &optional list)
  (setq fzfa-trace--candidates
        (pcase kind
          ('list list)
          ('function (lambda () (fzfa-trace--yield list)))
          ('optional (lambda (&optional _query _callback) (fzfa-trace--yield list)))
          ('rest (lambda (&rest _) (fzfa-trace--yield list)))
          ('producer (lambda (query &optional callback) (fzfa-trace-produce query callback)))))
  (setq fzfa-trace-source (fzfa-make-source :candidates fzfa-trace--candidates)))

(fzfa-trace-verb (producer) mute ()
  (setq fzfa-trace--fetch-refresh nil))

(fzfa-trace-verb (producer) classify ()
  (setq fzfa-trace--kind (fzfa--candidates-kind fzfa-trace--candidates)))

(fzfa-trace-verb (producer) fetch (query &rest answer)
  (setq fzfa-trace--early-answer answer)
  (setq fzfa-trace--issued
        (if (fzfa-trace-call #'fzfa--source-fetch fzfa-trace-source query fzfa-trace--fetch-refresh) 'true 'false)))

(fzfa-trace-verb (producer) restart (query &rest answer)
  (setq fzfa-trace--early-answer answer)
  (fzfa-trace-call #'fzfa-source--restart fzfa-trace-source query #'fzfa-trace--producer-refresh))

(fzfa-trace-verb (producer) edit (query)
  (fzfa-trace-call #'fzfa-source--debounce-restart fzfa-trace-source query #'fzfa-trace--producer-refresh))

(fzfa-trace-verb (producer) deliver (label list) (fzfa-trace-deliver label list))
(fzfa-trace-verb (producer) stop () (fzfa-source--stop fzfa-trace-source))
(fzfa-trace-verb (producer) settle () (fzfa-trace-settle))
(fzfa-trace-verb (producer poller picker) run (&optional which) (fzfa-trace-run which))
(fzfa-trace-verb (producer poller native picker) wait (milliseconds) (fzfa-trace-pass milliseconds))

(fzfa-trace-verb (poller native picker) input (state)
  (setq fzfa-trace-input-pending (eq state 'pending)))

(provide 'fzfa-trace-producer)
;;; fzfa-trace-producer.el ends here
