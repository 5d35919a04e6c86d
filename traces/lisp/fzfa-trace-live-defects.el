;;; fzfa-trace-live-defects.el --- Defects and mends for live traces -*- lexical-binding: t; -*-

;;; Commentary:

;; The functions that traces/live.hcl names.

;;; Code:

(require 'fzfa-trace-live-verbs)

(defvar ivy-last)
(defvar ivy--old-text)
(declare-function ivy-state-collection "ext:ivy")
(declare-function ivy--queue-exhibit "ext:ivy")

(defun fzfa-trace-live--around-lookup (function)
  "Have FUNCTION make each list of candidates from the one that the table gives."
  (fzfa-trace-around completing-read (prompt table &rest arguments)
    (apply original prompt
           (lambda (input &optional predicate &rest action)
             (let ((answer (if action (apply table input predicate action) (funcall table input))))
               (if (memq (car action) '(t nil)) (if (listp answer) (funcall function answer) answer) answer)))
           arguments)))

(defun fzfa-trace-defect-no-fitting ()
  "Never fit the mini-window to icomplete's candidates."
  (fzfa-trace-around fzfa--icomplete-fit-mini-window ()
    (fzfa-trace-trigger)))

(defun fzfa-trace-defect-no-filtering ()
  "Offer every candidate, whatever the query."
  (fzfa-trace-around fzf-native-score-all (candidates &rest arguments)
    (unless (length= (apply original candidates arguments) (length candidates))
      (fzfa-trace-trigger))
    (copy-sequence candidates)))

(defun fzfa-trace-defect-stale-empty-query ()
  "Answer the empty query with the matches of the query before it."
  (let ((narrow 'none))
    (fzfa-trace-live--around-lookup
     (lambda (candidates)
       (cond ((not (equal (fzfa-trace-live--input) "")) (setq narrow (copy-sequence candidates)) candidates)
             ((eq narrow 'none) candidates)
             (t (fzfa-trace-trigger) (copy-sequence narrow)))))))

(defun fzfa-trace-defect-live-lent-snapshot ()
  "Give the frontend a lone source's own list for the empty query."
  (fzfa-trace-live--around-lookup
   (lambda (candidates)
     (if (and candidates (length= fzfa-trace-sources 1) (equal (fzfa-trace-live--input) ""))
         (progn (fzfa-trace-trigger) (fzfa-trace-slot snapshot (car fzfa-trace-sources)))
       candidates))))

(defun fzfa-trace-mend-ivy-lookup ()
  "If an error has stopped Ivy, have it ask for all completions, and draw them."
  (with-current-buffer (window-buffer (active-minibuffer-window))
    (unless (memq #'ivy--queue-exhibit post-command-hook)
      (fzfa-trace-around ivy--dynamic-collection-cands (input)
        (copy-sequence (funcall (ivy-state-collection ivy-last) input nil t)))
      (message nil)
      (setq ivy--old-text nil)
      (add-hook 'post-command-hook #'ivy--queue-exhibit nil t)
      (ivy--queue-exhibit))))

(defun fzfa-trace-mend-covered-refresh ()
  "Have the frontend ask for its candidates again, and draw them."
  (with-selected-window (active-minibuffer-window)
    (setq completion-all-sorted-completions nil ivy--old-text nil)
    (setq-local vertico--input t)
    (run-hooks 'post-command-hook)))

(defun fzfa-trace-mend-icomplete-hook ()
  "Give icomplete back the hook that an error has cost it."
  (with-current-buffer (window-buffer (active-minibuffer-window))
    (add-hook 'post-command-hook 'icomplete-post-command-hook nil t)))

(provide 'fzfa-trace-live-defects)
;;; fzfa-trace-live-defects.el ends here
