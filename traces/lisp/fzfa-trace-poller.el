;;; fzfa-trace-poller.el --- Drive the poll timer -*- lexical-binding: t; -*-

;;; Commentary:

;; The driver of the poller model.

;;; Code:

(require 'fzfa-trace-backend)
(require 'fzfa-trace-completion)
(require 'fzfa-trace-producer)

(declare-function fzfa-make-source "ext:fzfa")
(declare-function fzfa--make-poll-fn "ext:fzfa")
(declare-function fzfa-source--restart "ext:fzfa")
(declare-function fzfa-source--stop "ext:fzfa")

(fzfa-trace-defstate fzfa-trace--tick nil
  "The subject's poll function, made for the first poll.")

(fzfa-trace-defstate fzfa-trace--alive t
  "Nil while the picker does not own its minibuffer.")

(fzfa-trace-defstate fzfa-trace--renders t
  "Nil while the frontend declines to redraw.")

(fzfa-trace-defstate fzfa-trace--shown nil
  "Non-nil once candidates are on show.")

(fzfa-trace-defstate fzfa-trace--immediate nil
  "Non-nil to give the poll function no way to schedule.")

(defun fzfa-trace-commits ()
  "Return the generation that each source has committed."
  (mapcar (lambda (generation) (if (eql generation -1) 'none (fzfa-trace-atom generation)))
          (fzfa-trace-each-source last-gen)))

(defun fzfa-trace-refresh ()
  "Count a redraw, and return whether the frontend rendered."
  (setq fzfa-trace-refreshes (1+ fzfa-trace-refreshes))
  (fzfa-trace-seam 'refresh)
  fzfa-trace--renders)

(defun fzfa-trace--stop-polled ()
  "End the picker that is being polled."
  (setq fzfa-trace--alive nil)
  (mapc #'fzfa-source--stop fzfa-trace-sources))

(fzfa-trace-define-driver poller
  nil
  (progn (fzfa-trace-backend-connect) (fzfa-trace--stop-polled))
  (committed data (or (car (fzfa-trace-commits)) 'none))
  (commits data (fzfa-trace-commits))
  (refreshes atom fzfa-trace-refreshes)
  (queued atom fzfa-trace-queued)
  (running data fzfa-trace-running))

(fzfa-trace-verb (poller) start (name)
  (let ((source (fzfa-make-source :command (symbol-name name))))
    (setq fzfa-trace-sources (nconc fzfa-trace-sources (list source)))
    (fzfa-source--restart source (symbol-name name) #'ignore)))

(fzfa-trace-verb (poller) replace (name position)
  (fzfa-source--restart (nth position fzfa-trace-sources) (symbol-name name) #'ignore))

(fzfa-trace-verb (poller) poll ()
  (unless fzfa-trace--tick
    (setq fzfa-trace--tick
          (apply #'fzfa--make-poll-fn (vconcat fzfa-trace-sources)
                 (lambda () fzfa-trace--alive) #'fzfa-trace-refresh (lambda () fzfa-trace--shown)
                 (unless fzfa-trace--immediate
                   (list (lambda (publication) (run-with-idle-timer 0 nil publication)))))))
  (funcall fzfa-trace--tick))

(fzfa-trace-verb (poller) owner (state) (setq fzfa-trace--alive (eq state 'back)))
(fzfa-trace-verb (poller) frontend (state) (setq fzfa-trace--renders (eq state 'renders)))
(fzfa-trace-verb (poller) shown () (setq fzfa-trace--shown t))
(fzfa-trace-verb (poller) immediate () (setq fzfa-trace--immediate t))
(fzfa-trace-verb (poller) stop () (fzfa-trace--stop-polled))

(provide 'fzfa-trace-poller)
;;; fzfa-trace-poller.el ends here
