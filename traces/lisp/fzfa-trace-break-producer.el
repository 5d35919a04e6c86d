;;; fzfa-trace-break-producer.el --- Defects of callback sources -*- lexical-binding: t; -*-

;;; Commentary:

;; Most of these stand between a producer and the callback that the subject gives it.

;;; Code:

(require 'fzfa-trace-fault)
(require 'fzfa-trace-source)

(declare-function ivy--set-candidates "ext:ivy")

(fzfa-trace-defstate fzfa-trace--stops nil
  "An alist of each source that was stopped and the token that this left it.")

(defvar fzfa-trace--withheld-refresh nil
  "The refresh function that a defect has kept from the request being made.")

(defun fzfa-trace--standing (source token)
  "Say whether SOURCE's request with TOKEN is `current', `stale' or `stopped'."
  (let ((now (fzfa-trace-slot prod-token source)))
    (cond ((eql now token) 'current)
          ((eql now (alist-get source fzfa-trace--stops)) 'stopped)
          (t 'stale))))

(defun fzfa-trace--around-producers (wrap)
  "Give each producer (WRAP SOURCE CALLBACK STANDING) in place of CALLBACK.
STANDING is a function that returns the request's `fzfa-trace--standing'."
  (fzfa-trace-around fzfa-source--stop (source)
    (prog1 (funcall original source)
      (push (cons source (fzfa-trace-slot prod-token source)) fzfa-trace--stops)))
  (fzfa-trace-around fzfa-make-source (&rest arguments)
    (let* ((spec (plist-get arguments :spec))
           (given (plist-get spec :candidates))
           source)
      (when given
        (let ((produce
               (lambda (query callback)
                 (let* ((token (fzfa-trace-slot prod-token source))
                        (answer (funcall wrap source callback (lambda () (fzfa-trace--standing source token))))
                        (fzfa-trace--withheld-refresh nil))
                   (cond ((not (functionp given)) (funcall answer given))
                         ((zerop (car (func-arity given))) (funcall answer (funcall given)))
                         (t (funcall given query answer)))))))
          (setq arguments `(:spec ,(plist-put (copy-sequence spec) :candidates produce) ,@arguments))))
      (setq source (apply original arguments)))))

(defun fzfa-trace--publish (source list)
  "Make LIST all that SOURCE shows, as the answer to a restart does."
  (pcase-dolist (`(,slot ,before ,after)
                 `((snapshot ,(fzfa-trace-slot snapshot source) ,list)
                   (last-result ,(fzfa-trace-slot last-result source) ,list)
                   (total ,(fzfa-trace-slot total source) ,(length list))
                   (filtered ,(fzfa-trace-slot filtered source) ,(length list))))
    (unless (equal-including-properties before after)
      (fzfa-trace-trigger)
      (fzfa-trace-set-slot slot source after))))

(defun fzfa-trace-defect-stale-publish ()
  "Let the callback of a request that has a successor publish."
  (fzfa-trace--around-producers
   (lambda (source callback standing)
     (lambda (list)
       (if (eq (funcall standing) 'stale)
           (fzfa-trace--publish source list)
         (funcall callback list))))))

(defun fzfa-trace-defect-late-publish ()
  "Let a callback publish after a stop, queue work, and push to Ivy."
  (fzfa-trace--around-producers
   (lambda (source callback standing)
     (lambda (list)
       (if (not (eq (funcall standing) 'stopped))
           (funcall callback list)
         (fzfa-trace-trigger)
         (fzfa-trace--publish source list)
         (run-with-idle-timer 0 nil #'ignore)
         (when (bound-and-true-p ivy-mode)
           (ivy--set-candidates list)))))))

(defun fzfa-trace-defect-aliased-snapshot ()
  "Publish the producer's own list, and then write on it."
  (fzfa-trace--around-producers
   (lambda (source callback standing)
     (lambda (list)
       (funcall callback list)
       (when (and list (eq (funcall standing) 'current))
         (fzfa-trace-trigger)
         (fzfa-trace-set-slot 'snapshot source list)
         (setcar list "overwritten"))))))

(defun fzfa-trace-defect-early-refresh ()
  "Refresh for a restart's answer before that answer is stored."
  (fzfa-trace-around fzfa-source--restart (source command refresh)
    (let ((fzfa-trace--withheld-refresh refresh))
      (funcall original source command #'ignore)))
  (fzfa-trace--around-producers
   (lambda (_source callback standing)
     (let ((refresh fzfa-trace--withheld-refresh))
       (lambda (list)
         (when (and refresh (eq (funcall standing) 'current))
           (fzfa-trace-trigger)
           (funcall refresh))
         (funcall callback list))))))

(defun fzfa-trace--take-over-refresh (schedule)
  "Call (SCHEDULE REFRESH STANDING) where a fetch's callback would queue REFRESH."
  (fzfa-trace-around fzfa--source-fetch (source query &optional refresh &rest others)
    (let* ((returned nil)
           (fzfa-trace--withheld-refresh
            (and refresh (lambda (standing) (when returned (funcall schedule refresh standing))))))
      (prog1 (apply original source query nil others)
        (setq returned t))))
  (fzfa-trace--around-producers
   (lambda (_source callback standing)
     (let ((refresh fzfa-trace--withheld-refresh))
       (lambda (list)
         (funcall callback list)
         (when (and refresh (eq (funcall standing) 'current))
           (funcall refresh standing)))))))

(defun fzfa-trace-defect-unqueued-refresh ()
  "Refresh from inside a fetch's callback, instead of when Emacs is idle."
  (fzfa-trace--take-over-refresh
   (lambda (refresh _standing)
     (fzfa-trace-trigger)
     (funcall refresh))))

(defun fzfa-trace-defect-refresh-after-stop ()
  "Let a queued refresh run although its source has been stopped."
  (fzfa-trace--take-over-refresh
   (lambda (refresh standing)
     (run-with-idle-timer
      0 nil (lambda ()
              (when (pcase (funcall standing) ('current t) ('stopped (fzfa-trace-trigger)))
                (funcall refresh)))))))

(defun fzfa-trace--without-revoking (original source &rest arguments)
  "Call ORIGINAL with SOURCE and ARGUMENTS, then give back the token and epoch."
  (let ((token (fzfa-trace-slot prod-token source))
        (epoch (fzfa-trace-slot request-epoch source)))
    (prog1 (apply original source arguments)
      (fzfa-trace-trigger)
      (fzfa-trace-set-slot 'prod-token source token)
      (fzfa-trace-set-slot 'request-epoch source epoch))))

(defun fzfa-trace-defect-restart-revokes-nothing ()
  "Leave the requests from before a restart in force."
  (fzfa-trace-around fzfa-source--restart (&rest arguments)
    (apply #'fzfa-trace--without-revoking original arguments)))

(defun fzfa-trace-defect-stop-revokes-nothing ()
  "Leave the requests from before a stop in force."
  (fzfa-trace-around fzfa-source--stop (source)
    (fzfa-trace--without-revoking original source)))

(defun fzfa-trace-defect-stop-queues-work ()
  "Queue idle work for a source that has just been stopped."
  (fzfa-trace-around fzfa-source--stop (source)
    (funcall original source)
    (fzfa-trace-trigger)
    (run-with-idle-timer 0 nil #'ignore)))

(defun fzfa-trace-defect-forgotten-query ()
  "Forget the query of a fetch, so that the same one would be asked again."
  (fzfa-trace-around fzfa--source-fetch (source &rest arguments)
    (prog1 (apply original source arguments)
      (fzfa-trace-trigger)
      (fzfa-trace-set-slot 'prod-input source nil))))

(defun fzfa-trace-defect-probing-call ()
  "Call a function of no arguments, while making its source, to see what it is."
  (fzfa-trace-around fzfa-make-source (&rest arguments)
    (let ((given (or (plist-get arguments :candidates) (plist-get (plist-get arguments :spec) :candidates))))
      (when (and (functionp given) (zerop (car (func-arity given))))
        (fzfa-trace-trigger)
        (funcall given)))
    (apply original arguments)))

(provide 'fzfa-trace-break-producer)
;;; fzfa-trace-break-producer.el ends here
