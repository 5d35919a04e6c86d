;;; fzfa-lease.el --- Rights that can be taken back -*- lexical-binding: t; -*-

;;; Commentary:

;; Whatever may outlive its use holds a lease: a producer's callback, a command,
;; a timer, a whole picker.  Revoking the lease undoes what was done under it,
;; and a holder that comes back later finds that it is no longer live.

;;; Code:

(eval-when-compile (require 'cl-lib))

(cl-defstruct (fzfa--lease (:constructor fzfa--lease (&optional purpose)) (:copier nil))
  "The right to act for a PURPOSE, such as a query or a command line."
  purpose (live t) undo)

(defun fzfa--lease-for-p (lease purpose)
  "Return non-nil if LEASE, which may be nil, is live and is for PURPOSE."
  (and lease (fzfa--lease-live lease) (equal (fzfa--lease-purpose lease) purpose)))

(defun fzfa--on-revoke (lease function &rest arguments)
  "Call FUNCTION with ARGUMENTS when LEASE is revoked, or now if it has been."
  (if (fzfa--lease-live lease)
      (push (lambda () (apply function arguments)) (fzfa--lease-undo lease))
    (apply function arguments)))

(defun fzfa--revoke (lease)
  "End LEASE, which may be nil, and undo what was done under it, last first."
  (when lease
    (setf (fzfa--lease-live lease) nil)
    (when-let* ((undo (pop (fzfa--lease-undo lease))))
      (unwind-protect (funcall undo)
        (fzfa--revoke lease)))))

(defmacro fzfa--renew (place lease)
  "Put LEASE in PLACE, revoke the one that was there, and return LEASE."
  (macroexp-let2 nil new lease
    `(progn (fzfa--revoke (cl-shiftf ,place ,new)) ,new)))

(defun fzfa--cover (lease from to text)
  "Show TEXT over this buffer between FROM and TO, until LEASE is revoked."
  (let ((overlay (make-overlay from to)))
    (overlay-put overlay 'display text)
    (fzfa--on-revoke lease #'delete-overlay overlay)))

(provide 'fzfa-lease)
;;; fzfa-lease.el ends here
