;;; fzfa-choice.el --- What follows when a picker ends -*- lexical-binding: t; -*-

;;; Commentary:

;; A choice is (SOURCE . CANDIDATE).  It goes to that source's history and
;; action.  With or without one, the picker leaves a record.

;;; Code:

(require 'fzfa-tag)

(defun fzfa--find-row (picker text)
  "Return the choice that TEXT names in PICKER, or nil if it is no candidate."
  (when-let* ((source (or (fzfa--lone-source picker) (fzfa--tag-source picker text)))
              (found (or (member text (fzfa-source-snapshot source))
                         (member text (fzfa-source-last-result source)))))
    (cons source (fzfa--untag picker (car found)))))

(defun fzfa--find-choice (picker text)
  "Return the choice that PICKER's frontend means by returning TEXT, or nil."
  ;; The frontend has dropped the candidate's text properties, and perhaps its tag.
  (when-let* ((held (fzfa--picker-last-input picker))
              ((equal text (fzfa--untag picker held))))
    (setq text held))
  (and (length> text 0) (fzfa--find-row picker text)))

(defun fzfa--resolve (source candidate)
  "Return SOURCE's CANDIDATE, as an absolute name if it stands for a file."
  (if (fzfa--spec-get source :resolve-paths) (expand-file-name candidate (fzfa-source-directory source)) candidate))

(defun fzfa--act (source candidate)
  "Add CANDIDATE to SOURCE's history, and return what its action makes of it."
  (when-let* ((history (fzfa--spec-get source :history)))
    (add-to-history history (substring-no-properties candidate)))
  (funcall (or (fzfa--spec-get source :action) #'identity) (fzfa--resolve source candidate)))

;;;; Embark

(defvar embark-default-action-overrides)

(defun fzfa--offer-to-embark (picker)
  "Have Embark's default action take a row for one of PICKER's, which has ended."
  (when (featurep 'embark)
    (setf (alist-get 'fzfa-multi embark-default-action-overrides)
          (lambda (row)
            (when-let* ((choice (fzfa--find-row picker row)))
              (funcall (or (fzfa--spec-get (car choice) :action) #'identity) (fzfa--resolve (car choice) (cdr choice))))))))

;;;; The replay record

(defvar fzfa--sessions nil
  "How the last few pickers ended, newest first.")

(defvar fzfa-sessions-exclude-commands nil
  "The commands whose pickers are not remembered.")

(defun fzfa--source-record (picker source)
  "Return the plist that says how PICKER left SOURCE."
  (list :spec (fzfa-source-spec source)
        :command (fzfa-source-line source)
        :display (or (fzfa-source-display source) 'hidden)
        :initial-input (and (eq source (fzfa--focus picker)) (or (fzfa--picker-query picker) ""))))

(defun fzfa--sessions-push (picker)
  "Remember how PICKER has ended."
  (when-let* (((not (memq (fzfa--picker-command picker) fzfa-sessions-exclude-commands)))
              (sources (fzfa--picker-sources picker)))
    (setq fzfa--sessions
          (cons (list :prompt (fzfa--picker-prompt picker)
                      :command (fzfa--picker-command picker)
                      :directory default-directory
                      :narrow-idx (seq-position sources (fzfa--picker-narrowed picker) #'eq)
                      :sources (vconcat (mapcar (lambda (source) (fzfa--source-record picker source)) sources)))
                (take 9 fzfa--sessions)))))

(provide 'fzfa-choice)
;;; fzfa-choice.el ends here
