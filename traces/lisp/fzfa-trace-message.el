;;; fzfa-trace-message.el --- Drive fzfa's messages -*- lexical-binding: t; -*-

;;; Commentary:

;; The driver of the message model.

;;; Code:

(require 'fzfa-trace-source)

(declare-function fzfa--print "ext:fzfa")

(defun fzfa-trace--own-minibuffer (owned)
  "Have a minibuffer open that fzfa owns if OWNED, and none otherwise."
  (cond (owned
         (with-current-buffer (fzfa-trace-open-minibuffer)
           (set (make-local-variable 'fzfa--minibuffer-session) (list 'session))))
        (fzfa-trace--minibuffers
         (with-current-buffer (car fzfa-trace--minibuffers)
           (kill-local-variable 'fzfa--minibuffer-session))
         (fzfa-trace-close-minibuffer))))

(fzfa-trace-define-driver message
  nil
  (fzfa-trace--own-minibuffer nil)
  (told data (fzfa-trace-told))
  :private
  (events log fzfa-trace-events))

(fzfa-trace-verb (message) minibuffer (state)
  (fzfa-trace--own-minibuffer (eq state 'owned)))

(fzfa-trace-verb (message) print (text from)
  (fzfa-trace-print-from text from))

(defun fzfa-trace-print-from (text from)
  "Have the subject report TEXT while the buffer with the role FROM is current."
  (let ((fzfa-trace-printing t))
    (with-current-buffer (fzfa-trace-buffer from)
      (fzfa--print "%s" text))))

(provide 'fzfa-trace-message)
;;; fzfa-trace-message.el ends here
