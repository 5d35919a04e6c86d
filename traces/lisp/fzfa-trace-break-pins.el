;;; fzfa-trace-break-pins.el --- Defects that only a pin can see -*- lexical-binding: t; -*-

;;; Commentary:

;; Each of these changes a private slot of fzfa 1.0.4, for a catalog whose oracles
;; compare that slot.  The built-in catalog names none of them.

;;; Code:

(require 'fzfa-trace-fault)
(require 'fzfa-trace-source)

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
  (fzfa-trace-around-private fzfa-source--restart (&rest arguments)
    (apply #'fzfa-trace--without-revoking original arguments)))

(defun fzfa-trace-defect-stop-revokes-nothing ()
  "Leave the requests from before a stop in force."
  (fzfa-trace-around-private fzfa-source--stop (source)
    (fzfa-trace--without-revoking original source)))

(defun fzfa-trace-defect-forgotten-query ()
  "Forget the query of a fetch, so that the same one would be asked again."
  (fzfa-trace-around-private fzfa--source-fetch (source &rest arguments)
    (prog1 (apply original source arguments)
      (fzfa-trace-trigger)
      (fzfa-trace-set-slot 'prod-input source nil))))

(defun fzfa-trace-defect-cache-outlives-request ()
  "Keep a request's output when the request is given up."
  (fzfa-trace-around-private fzfa--source-clear-request (source)
    (let ((output (fzfa-trace-slot request-output source))
          (key (fzfa-trace-slot request-materialization-key source)))
      (funcall original source)
      (when (and key (fzfa-trace-trigger))
        (fzfa-trace-set-slot 'request-output source output)
        (fzfa-trace-set-slot 'request-materialization-key source key)))))

(defun fzfa-trace-defect-stop-keeps-overlays ()
  "Leave a stopped source its display overlays."
  (fzfa-trace-around-private fzfa-source--stop (source)
    (let ((overlays (fzfa-trace-slot display-overlays source)))
      (funcall original source)
      (when (and (consp overlays) (fzfa-trace-trigger))
        (fzfa-trace-set-slot 'display-overlays source overlays)))))

(fzfa-trace-defstate fzfa-trace--sightings nil
  "An alist of each handle that a tick has asked and the generation that it gave.")

(defun fzfa-trace--commit-to-replacements (sightings)
  "Commit those of SIGHTINGS that have lost their handle.
Each is (SOURCE HANDLE . GENERATION)."
  (pcase-dolist (`(,source ,handle . ,generation) sightings)
    (when (and generation
               (not (eq handle (fzfa-trace-slot handle source)))
               (< (fzfa-trace-slot last-gen source) generation))
      (fzfa-trace-trigger)
      (fzfa-trace-set-slot 'last-gen source generation))))

(defun fzfa-trace-defect-commit-to-replacement ()
  "Commit a generation to a source although its handle has been replaced."
  (fzfa-trace-around-private fzfa--poll-generation (handle)
    (cdar (push (cons handle (funcall original handle)) fzfa-trace--sightings)))
  (fzfa-trace-around-private fzfa--make-poll-fn (sources alive-p refresh shown-p schedule)
    (let (sightings)
      (funcall original sources alive-p
               (lambda ()
                 (let ((rendered (funcall refresh)))
                   (when (and rendered (funcall alive-p))
                     (fzfa-trace--commit-to-replacements sightings))
                   rendered))
               shown-p
               (and schedule
                    (lambda (publication)
                      (setq sightings
                            (mapcar (lambda (source)
                                      (cons source (assq (fzfa-trace-slot handle source) fzfa-trace--sightings)))
                                    sources))
                      (funcall schedule publication)))))))

(provide 'fzfa-trace-break-pins)
;;; fzfa-trace-break-pins.el ends here
