;;; fzfa-trace-break-poller.el --- Defects of the poll timer -*- lexical-binding: t; -*-

;;; Commentary:

;; These change the functions that the subject's poll function is made from.

;;; Code:

(require 'fzfa-trace-fault)
(require 'fzfa-trace-source)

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
  (fzfa-trace-around fzfa--poll-generation (handle)
    (cdar (push (cons handle (funcall original handle)) fzfa-trace--sightings)))
  (fzfa-trace-around fzfa--make-poll-fn (sources alive-p refresh shown-p &optional schedule)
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

(defun fzfa-trace-defect-commit-unrendered ()
  "Take a refresh that the frontend has declined for one that it has rendered."
  (fzfa-trace-around fzfa--make-poll-fn (sources alive-p refresh &rest others)
    (apply original sources alive-p (lambda () (or (funcall refresh) (fzfa-trace-trigger))) others)))

(defun fzfa-trace-defect-ownerless-publication ()
  "Go on publishing when the picker has lost its minibuffer."
  (fzfa-trace-around fzfa--make-poll-fn (sources alive-p &rest others)
    (apply original sources (lambda () (or (funcall alive-p) (fzfa-trace-trigger))) others)))

(provide 'fzfa-trace-break-poller)
;;; fzfa-trace-break-poller.el ends here
