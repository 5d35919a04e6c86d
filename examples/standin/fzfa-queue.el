;;; fzfa-queue.el --- Redraws that wait their turn -*- lexical-binding: t; -*-

;;; Commentary:

;; Nothing redraws from inside a callback or a poll.  Every redraw goes through
;; this queue, where those that are asked for together become one.

;;; Code:

(require 'fzfa-lease)
(require 'seq)

(defconst fzfa--queue-delay 0.01
  "The seconds for which the first redraw in the queue waits for others.")

(defvar fzfa--queue nil
  "The functions that wait to be called, oldest first, as (FUNCTION . LEASE).")

(defun fzfa--enqueue (lease function)
  "Call FUNCTION soon, unless LEASE has been revoked by then."
  (unless fzfa--queue
    (run-with-timer fzfa--queue-delay nil #'fzfa--drain))
  (setq fzfa--queue (append fzfa--queue (list (cons function lease)))))

(defun fzfa--drain ()
  "Call each function in the queue that is still wanted, once."
  (fzfa--call-queued (prog1 fzfa--queue (setq fzfa--queue nil))))

(defun fzfa--call-queued (entries)
  "Call the functions in ENTRIES, even those after one that signals."
  (when-let* ((wanted (seq-filter (lambda (entry) (fzfa--lease-live (cdr entry))) entries)))
    (unwind-protect (funcall (caar wanted))
      (fzfa--call-queued (assq-delete-all (caar wanted) wanted)))))

(provide 'fzfa-queue)
;;; fzfa-queue.el ends here
