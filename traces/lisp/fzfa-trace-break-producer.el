;;; fzfa-trace-break-producer.el --- Defects of callback sources -*- lexical-binding: t; -*-

;;; Commentary:

;; Most of these stand between a producer and the callback that the subject gives it.

;;; Code:

(require 'fzfa-trace-fault)
(require 'fzfa-trace-source)

(declare-function ivy--set-candidates "ext:ivy")

(fzfa-trace-defstate fzfa-trace--newest nil
  "An alist of each source and its newest request, or `stopped'.")

(defvar fzfa-trace--withheld-refresh nil
  "The refresh function that a defect has kept from the request being made.")

(defun fzfa-trace--around-producers (wrap)
  "Give each producer (WRAP SOURCE CALLBACK STANDING) in place of CALLBACK.
STANDING returns whether the request is `current', `stale' or `stopped'."
  (fzfa-trace-around-private fzfa-source--stop (source)
    (prog1 (funcall original source)
      (setf (alist-get source fzfa-trace--newest) 'stopped)))
  (fzfa-trace-around fzfa-make-source (&rest arguments)
    (let* ((spec (plist-get arguments :spec))
           (given (plist-get spec :candidates))
           source)
      (when given
        (let ((produce
               (lambda (query callback)
                 (let* ((request (setf (alist-get source fzfa-trace--newest) (list callback)))
                        (answer (funcall wrap source callback
                                         (lambda ()
                                           (pcase (alist-get source fzfa-trace--newest)
                                             ('stopped 'stopped)
                                             ((pred (eq request)) 'current)
                                             (_ 'stale)))))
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
    (when (and (fzfa-trace-has-slot-p slot) (not (equal-including-properties before after)))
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
  (fzfa-trace-around-private fzfa-source--restart (source command refresh)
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
  (fzfa-trace-around-private fzfa--source-fetch (source query refresh)
    (let* ((returned nil)
           (fzfa-trace--withheld-refresh
            (and refresh (lambda (standing) (when returned (funcall schedule refresh standing))))))
      (prog1 (funcall original source query nil)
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

(defun fzfa-trace-defect-stop-queues-work ()
  "Queue idle work for a source that has just been stopped."
  (fzfa-trace-around-private fzfa-source--stop (source)
    (funcall original source)
    (fzfa-trace-trigger)
    (run-with-idle-timer 0 nil #'ignore)))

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
