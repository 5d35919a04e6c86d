;;; fzfa-trace-chooser-view.el --- Read what a picker shows -*- lexical-binding: t; -*-

;;; Commentary:

;; The chooser model's observations.  None depends on the subject's wording.

;;; Code:

(eval-when-compile (require 'cl-lib))
(require 'fzfa-trace-chooser-frontend)

(declare-function fzfa-session-sources "ext:fzfa")
(defvar fzfa--sessions)
(defvar vertico-count-format)
(defvar icomplete-matches-format)
(defvar ivy-count-format)

(fzfa-trace-defstate fzfa-trace--menus nil
  "What the narrow menu has shown since the last frame.")

(fzfa-trace-defstate fzfa-trace--ivy-actions nil
  "Ivy's list of actions outside the picker.")

(defsubst fzfa-trace--truth (object)
  "Return the word for whether OBJECT is non-nil."
  (if object 'true 'false))

(defun fzfa-trace--metadata (key)
  "Return KEY of the table's metadata."
  (alist-get key (cdr (funcall fzfa-trace-table "" nil 'metadata))))

(defun fzfa-trace--request ()
  "Return what the picker has told `completing-read' and the completion styles."
  (pcase-let ((`(,match ,history ,default) fzfa-trace--call-arguments))
    (list :match (fzfa-trace--truth match) :history (fzfa-trace--owner :history history)
          :default (fzfa-trace--or-none default) :category (fzfa-trace--or-none (fzfa-trace--metadata 'category))
          :styled (seq-filter (lambda (category)
                                (equal (alist-get 'styles (alist-get category completion-category-overrides)) '(fzfa)))
                              (cons 'fzfa-multi (mapcar (lambda (spec) (plist-get spec :category)) fzfa-trace-specs)))
          :styles (mapcar #'fzfa-trace-atom completion-styles))))

;;;; The prompt

(defun fzfa-trace--decorate (data)
  "Return a decoration that carries the DATA from which it was made."
  (fzfa-trace--note-intrusion)
  (propertize "decoration " 'fzfa-trace-data (copy-sequence data)))

(defun fzfa-trace--prompt-data ()
  "Return the data of the decoration on show, or nil."
  (when-let* ((text (fzfa-trace--over-prompt)))
    (get-text-property 0 'fzfa-trace-data text)))

(defun fzfa-trace--prompt ()
  "Describe the decoration on show."
  (if-let* ((data (fzfa-trace--prompt-data)))
      (list :kind (intern (string-trim-left (format "%s" (plist-get data :source-kind)) ":"))
            :base (pcase (plist-get data :prompt)
                    ("" 'false)
                    (text (if (equal text fzfa-trace--base-prompt) 'true (fzfa-trace--or-none text))))
            :directory (fzfa-trace--or-none (plist-get data :directory))
            :program (fzfa-trace--or-none (fzfa-trace--program (plist-get data :command)))
            :narrowed (fzfa-trace--label (plist-get data :narrow-name))
            :index (fzfa-trace--or-none (plist-get data :index))
            :filtered (fzfa-trace--or-none (plist-get data :filtered))
            :total (fzfa-trace--or-none (plist-get data :total)))
    (if (member (fzfa-trace--over-prompt) '(nil "")) 'none 'other-text)))

(defun fzfa-trace--counter-p ()
  "Return non-nil if the frontend would show its own count."
  (cond ((fzfa-trace--ivy-p) (length> ivy-count-format 0))
        ((bound-and-true-p icomplete-mode) icomplete-matches-format)
        (t vertico-count-format)))

(fzfa-trace-defstate fzfa-trace--user-ivy-options nil
  "What `fzfa-trace--ivy-options' gave as the picker was called.")

(defun fzfa-trace--ivy-options ()
  "Return an alist of Ivy's prompt options and their values, with nil for void."
  (mapcar (lambda (option) (cons option (and (boundp option) (symbol-value option))))
          '(ivy-count-format ivy-pre-prompt-function)))

(defun fzfa-trace--overridden ()
  "Return those of Ivy's prompt options that no longer have the user's value."
  (mapcar #'car (seq-difference (fzfa-trace--ivy-options) fzfa-trace--user-ivy-options)))

(defun fzfa-trace--session ()
  "Describe the current minibuffer's session, if the subject's has these slots."
  (when (and (fboundp 'fzfa-session-directory) (fboundp 'fzfa-session-apply-fn))
    (let ((session (symbol-value 'fzfa--minibuffer-session)))
      (and session
           (list :directory (fzfa-trace--or-none (fzfa-session-directory session))
                 :apply (fzfa-trace--owner :apply (fzfa-session-apply-fn session)))))))

;;;; Narrowing

(fzfa-trace-defstate fzfa-trace--menu-text nil
  "What stood in place of the prompt while the last menu waited.")

(fzfa-trace-defstate fzfa-trace--menu-left 'false
  "Whether that was still there when the menu's command returned.")

(fzfa-trace-defstate fzfa-trace--redisplayed nil
  "What stood in place of the prompt at the last `redisplay'.")

(defun fzfa-trace--redisplay (&optional _force)
  "Be `redisplay'."
  (setq fzfa-trace--redisplayed (fzfa-trace--over-prompt))
  t)

(defun fzfa-trace--hidden-ranks ()
  "Count the sources that have a rank and no candidates."
  (when-let* (((fboundp 'fzfa-session-sources))
              (session (symbol-value 'fzfa--minibuffer-session)))
    (seq-count (lambda (source)
                 (not (or (fzfa-trace-slot last-result source) (eql (fzfa-trace-slot rank source) 0))))
               (fzfa-session-sources session))))

(defun fzfa-trace--answer-menu (typed-ahead &rest _)
  "Be `read-char': let the frontend redraw, note the menu, and return a key.
Like Emacs, it does not redisplay for a key that was TYPED-AHEAD."
  (fzfa-trace--ask)
  (unless typed-ahead
    (fzfa-trace--redisplay))
  (let ((text (or (cl-shiftf fzfa-trace--redisplayed nil) "")) (current 'none) keys)
    (setq fzfa-trace--menu-text (fzfa-trace--over-prompt))
    (dolist (spec (append fzfa-trace-specs '((:narrow "<"))))
      (when-let* ((key (plist-get spec :narrow))
                  (at (string-search (concat key ":" (plist-get spec :name)) text)))
        (push key keys)
        (when (eq (get-text-property at 'face text) 'minibuffer-prompt)
          (setq current key))))
    (push (list :keys (nreverse keys) :current current) fzfa-trace--menus))
  (if (equal fzfa-trace--answer-key "C-g") (signal 'quit nil) (aref fzfa-trace--answer-key 0)))

(defun fzfa-trace--ivy-keys ()
  "Return the keys of Ivy's actions.  One that fails to name its source is a list."
  (let ((actions (if fzfa-trace--call-arguments (bound-and-true-p ivy--actions-list) fzfa-trace--ivy-actions)))
    (mapcar (pcase-lambda (`(,key ,_ ,label))
              (let ((spec (seq-find (lambda (spec) (equal (plist-get spec :narrow) key)) fzfa-trace-specs)))
                (if (string-search (or (plist-get spec :name) "") label)
                    (fzfa-trace--or-none key)
                  (mapcar #'fzfa-trace--or-none (list key label)))))
            (append (plist-get actions t) (plist-get actions 'another-command)))))

;;;; Rows

(defun fzfa-trace--title (candidate)
  "Return the text on screen for CANDIDATE."
  (let ((group (fzfa-trace--metadata 'group-function)))
    (substring-no-properties (fzfa-trace--untag (if group (funcall group candidate t) candidate)))))

(defun fzfa-trace--row (candidate)
  "Describe the row for CANDIDATE, and the action on its tag."
  (let* ((group (fzfa-trace--metadata 'group-function))
         (affix (fzfa-trace--metadata 'affixation-function))
         (annotate (fzfa-trace--metadata 'annotation-function))
         (note (cond (affix (nth 2 (assoc candidate (funcall affix fzfa-trace-result))))
                     (annotate (funcall annotate candidate))
                     (t "")))
         (column (pcase (get-text-property 0 'display note) (`(space :align-to (+ left ,column)) column))))
    (list :header (fzfa-trace--label (and group (funcall group candidate nil)))
          :shown (fzfa-trace--title candidate)
          :note (substring-no-properties note (if column 1 0))
          :aligned (if column
                       (fzfa-trace--truth (seq-every-p (lambda (each) (< (string-width (fzfa-trace--title each)) column))
                                                       fzfa-trace-result))
                     'none)
          :action (pcase (plist-member (text-properties-at (max 0 (1- (length candidate))) candidate) 'fzfa-multi-action)
                    ('nil 'none)
                    (`(,_ ,action . ,_) (if action (fzfa-trace--owner :action action) 'empty))))))

;;;; The replay record

(defun fzfa-trace--recorded (key)
  "Return KEY of each source in the newest replay record."
  (mapcar (lambda (source) (plist-get source key)) (plist-get (car fzfa--sessions) :sources)))

(defun fzfa-trace--record ()
  "Describe the replay record, of which there should be at most one."
  (pcase fzfa--sessions
    ('nil 'none)
    (`(,record)
     (list :narrowed (fzfa-trace--or-none (plist-get record :narrow-idx))
           :displays (mapcar #'fzfa-trace--or-none (fzfa-trace--recorded :display))
           :inputs (mapcar #'fzfa-trace--or-none (fzfa-trace--recorded :initial-input))
           :call (fzfa-trace--same-call (fzfa-trace--recorded :spec) (plist-get record :prompt))))
    (records (length records))))

(defun fzfa-trace--same-call (specs prompt)
  "Return same if SPECS and PROMPT are the caller's, and otherwise different."
  (if (and (equal specs fzfa-trace-specs) (equal prompt fzfa-trace--base-prompt)) 'same 'different))

(provide 'fzfa-trace-chooser-view)
;;; fzfa-trace-chooser-view.el ends here
