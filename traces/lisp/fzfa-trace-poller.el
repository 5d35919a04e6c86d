;;; fzfa-trace-poller.el --- Drive the poll timer -*- lexical-binding: t; -*-

;;; Commentary:

;; The driver of the poller model.

;;; Code:

(require 'fzfa-trace-matcher)
(require 'fzfa-trace-completion)
(require 'fzfa-trace-producer)

(declare-function fzfa-make-source "ext:fzfa")
(declare-function fzfa--make-poll-fn "ext:fzfa")
(declare-function fzfa-source--restart "ext:fzfa")
(declare-function fzfa-source--stop "ext:fzfa")

(fzfa-trace-defstate fzfa-trace--tick nil
  "The timer that calls the subject's poll function, set for the first poll.")

(fzfa-trace-defstate fzfa-trace--named nil
  "An alist of the names of handles and the handles.")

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
  (fzfa-trace-record refresh)
  (fzfa-trace-seam 'refresh)
  (and fzfa-trace--renders (fzfa-trace-record render) t))

(defun fzfa-trace--stop-polled ()
  "End the picker that is being polled."
  (setq fzfa-trace--alive nil)
  (mapc #'fzfa-source--stop fzfa-trace-sources))

(fzfa-trace-define-driver poller
  nil
  (progn (fzfa-trace-backend-connect)
         (fzfa-trace--stop-polled)
         (when fzfa-trace--tick (cancel-timer fzfa-trace--tick)))
  (running data fzfa-trace-running)
  :private
  (committed data (or (car (fzfa-trace-commits)) 'none))
  (commits data (fzfa-trace-commits))
  (refreshes atom fzfa-trace-refreshes)
  (queued atom (length fzfa-trace-queue)))

(defun fzfa-trace--respawn (position name)
  "Restart the source at POSITION on a handle that gets NAME."
  (setq fzfa-trace-spawner position)
  (fzfa-trace-call #'fzfa-source--restart (nth position fzfa-trace-sources) (symbol-name name) #'ignore)
  (push (cons name (alist-get position fzfa-trace-current)) fzfa-trace--named))

(fzfa-trace-verb (poller) start (name)
  (setq fzfa-trace-sources (nconc fzfa-trace-sources (list (fzfa-make-source :command (symbol-name name)))))
  (fzfa-trace--respawn (1- (length fzfa-trace-sources)) name))

(fzfa-trace-verb (poller) replace (name &optional old)
  (fzfa-trace-unless-idle ((position (if old (car (rassq (alist-get old fzfa-trace--named) fzfa-trace-current)) 0)))
    (fzfa-trace--respawn position name)))

(defun fzfa-trace--announce (handle)
  "Record news of HANDLE, unless it has been replaced."
  (unless (fzfa-trace-handle-stopped handle)
    (fzfa-trace-record advance (fzfa-trace-handle-source handle) (if (fzfa-trace-handle-gone handle) 'true 'false))))

(fzfa-trace-verb (poller) advance (name)
  (fzfa-trace-unless-idle ((handle (alist-get name fzfa-trace--named)))
    (setf (fzfa-trace-handle-generation handle) (1+ (fzfa-trace-handle-generation handle)))
    (fzfa-trace--announce handle)))

(fzfa-trace-verb (poller) lose (name)
  (fzfa-trace-unless-idle ((handle (alist-get name fzfa-trace--named)))
    (setf (fzfa-trace-handle-gone handle) t)
    (fzfa-trace--announce handle)))

(defun fzfa-trace--start-polling ()
  "Make the subject's poll function and a timer for it, as a picker does once."
  (when (and fzfa-trace-sources (not fzfa-trace--tick))
    (setq fzfa-trace--tick
          (run-with-timer 0 0.25 (fzfa-trace-call #'fzfa--make-poll-fn (vconcat fzfa-trace-sources)
                                                  (lambda () fzfa-trace--alive) #'fzfa-trace-refresh (lambda () fzfa-trace--shown)
                                                  (unless fzfa-trace--immediate
                                                    (lambda (publication) (run-with-idle-timer 0 nil publication))))))))

(fzfa-trace-verb (poller) poll () (fzfa-trace--start-polling) (fzfa-trace-tick))
(fzfa-trace-verb (poller) settle () (fzfa-trace--start-polling) (fzfa-trace-settle))
(fzfa-trace-verb (poller) owner (state) (setq fzfa-trace--alive (eq state 'back)))
(fzfa-trace-verb (poller) frontend (state) (setq fzfa-trace--renders (eq state 'renders)))
(fzfa-trace-verb (poller) shown () (setq fzfa-trace--shown t))
(fzfa-trace-verb (poller) immediate () (setq fzfa-trace--immediate t))
(fzfa-trace-verb (poller) stop () (fzfa-trace--stop-polled))

(provide 'fzfa-trace-poller)
;;; fzfa-trace-poller.el ends here
