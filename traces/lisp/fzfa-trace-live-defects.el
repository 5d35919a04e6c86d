;;; fzfa-trace-live-defects.el --- Defects, variants and mends for live traces -*- lexical-binding: t; -*-

;;; Commentary:

;; The functions that traces/live.hcl names.

;;; Code:

(require 'fzfa-trace-live-verbs)

(defvar ivy-last)
(defvar ivy--old-text)
(declare-function ivy-state-collection "ext:ivy")
(declare-function ivy--queue-exhibit "ext:ivy")

(defun fzfa-trace-live-around-lookup (filter)
  "Until the repair, have FILTER make each list from the one that the table gives."
  (fzfa-trace-around completing-read (prompt table &rest arguments)
    (apply original prompt (fzfa-trace-live-filter-table table filter) arguments)))

(defun fzfa-trace-live--around-callbacks (wrap)
  "Until the repair, give each producer what WRAP makes of its callback.
WRAP also gets a cell that holds that producer's newest callback."
  (fzfa-trace-around fzfa-completing-read (&rest options)
    (let ((producer (plist-get options :candidates)) (newest (list nil)))
      (when (functionp producer)
        (setq options `(:candidates ,(lambda (query callback) (funcall producer query (funcall wrap (setcar newest callback) newest)))
                                    ,@options)))
      (apply original options))))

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
    (fzfa-trace-live-around-lookup
     (lambda (candidates)
       (cond ((not (equal (fzfa-trace-live-input) "")) (setq narrow (copy-sequence candidates)) candidates)
             ((eq narrow 'none) candidates)
             (t (fzfa-trace-trigger) (copy-sequence narrow)))))))

(defun fzfa-trace-defect-live-lent-snapshot ()
  "Give the frontend a lone source's own list for the empty query."
  (fzfa-trace-live-around-lookup
   (lambda (candidates)
     (if (and candidates (length= fzfa-trace-live-sources 1) (equal (fzfa-trace-live-input) ""))
         (progn (fzfa-trace-trigger) (fzfa-trace-slot snapshot (car fzfa-trace-live-sources)))
       candidates))))

(defun fzfa-trace-defect-live-lent-cache ()
  "Score the list that the frontend was given for the empty query, not a copy."
  (let (lent rows)
    (fzfa-trace-live-around-lookup
     (lambda (candidates)
       (when (equal (fzfa-trace-live-input) "")
         (setq lent candidates rows (copy-sequence candidates)))
       candidates))
    (fzfa-trace-around fzf-native-score-all (candidates &rest arguments)
      (apply original (if (and (equal candidates rows) (fzfa-trace-trigger)) lent candidates) arguments))))

(defun fzfa-trace-defect-live-stale-answer ()
  "Take an answer to any request for an answer to the newest."
  (fzfa-trace-live--around-callbacks
   (lambda (callback newest)
     (lambda (list)
       (unless (eq callback (car newest))
         (fzfa-trace-trigger))
       (funcall (car newest) list)))))

(defun fzfa-trace-defect-live-redraw-after-close ()
  "Have each answer queue a redraw that does not ask whether the picker is open."
  (fzfa-trace-live--around-callbacks
   (lambda (callback _newest)
     (lambda (list)
       (funcall callback list)
       (unless (active-minibuffer-window)
         (fzfa-trace-trigger))
       (run-with-idle-timer 0 nil (lambda () (with-selected-window (active-minibuffer-window) (redisplay))))))))

(defun fzfa-trace-defect-live-result-lost ()
  "Return nil, whatever was chosen."
  (fzfa-trace-around fzfa-completing-read (&rest options)
    (when (apply original options)
      (fzfa-trace-trigger)
      nil)))

(defun fzfa-trace-defect-live-keys-discarded ()
  "Throw away the keys that wait as a picker starts."
  (fzfa-trace-around completing-read (&rest arguments)
    (while (input-pending-p)
      (fzfa-trace-trigger)
      (read-event))
    (apply original arguments)))

(defun fzfa-trace-defect-live-focus-taken ()
  "Select the picker's window for each answer."
  (fzfa-trace-live--around-callbacks
   (lambda (callback _newest)
     (lambda (list)
       (funcall callback list)
       (when (and (active-minibuffer-window) (not (window-minibuffer-p)))
         (fzfa-trace-trigger)
         (select-window (active-minibuffer-window)))))))

(defun fzfa-trace-variant-live-slow-refresh ()
  "Take each answer in a little later, from a timer."
  (fzfa-trace-live--around-callbacks
   (lambda (callback _newest)
     (lambda (list)
       (fzfa-trace-trigger)
       (run-with-timer 0.01 nil callback list)))))

(defun fzfa-trace-variant-live-fresh-lists ()
  "Give the frontend new strings in a new list each time."
  (fzfa-trace-live-around-lookup
   (lambda (candidates)
     (fzfa-trace-trigger)
     (if (proper-list-p candidates) (mapcar #'copy-sequence candidates) candidates))))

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
