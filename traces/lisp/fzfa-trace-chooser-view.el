;;; fzfa-trace-chooser-view.el --- Read what a picker shows -*- lexical-binding: t; -*-

;;; Commentary:

;; What the user of the chooser model sees in the minibuffer.  Nothing here
;; depends on the subject's wording or on its private names.

;;; Code:

(eval-when-compile (require 'cl-lib))
(require 'fzfa-trace-chooser-frontend)
(require 'fzfa-trace-chooser-matcher)

(defvar vertico-count-format)
(defvar icomplete-matches-format)
(defvar ivy--actions-list)
(defvar ivy-count-format)
(defvar ivy-pre-prompt-function)

(defmacro fzfa-trace--in-view (form)
  "Evaluate FORM in the innermost picker's minibuffer, or return none."
  `(if fzfa-trace--view (with-current-buffer (fzfa-trace--view-buffer fzfa-trace--view) ,form) 'none))

(defun fzfa-trace--source-key (at key)
  "Return KEY in the spec of the source AT."
  (plist-get (nth at fzfa-trace--specs) key))

(defun fzfa-trace--label (text)
  "Return TEXT if a source's name or function gave it, and unnamed for other text."
  (if (and (stringp text)
           (not (string-prefix-p "section" text))
           (not (seq-some (lambda (spec) (equal (plist-get spec :name) text)) fzfa-trace--specs)))
      'unnamed
    (fzfa-trace--or-none text)))

(defun fzfa-trace--covering (from to)
  "Return the display of an overlay between FROM and TO, or nil."
  (seq-some (lambda (overlay) (overlay-get overlay 'display)) (overlays-in from to)))

;;;; Rows

(defun fzfa-trace--visible (text)
  "Return the characters of TEXT that can be seen."
  (mapconcat (pcase-lambda (`(,from ,to ,properties))
               (unless (or (plist-get properties 'invisible) (equal (plist-get properties 'display) ""))
                 (substring-no-properties text from to)))
             (or (object-intervals text) `((0 ,(length text) nil)))))

(defun fzfa-trace--source-of (candidate group)
  "Return the source under whose header GROUP puts CANDIDATE, or none."
  (let ((header (or (and group (funcall group candidate nil)) "")))
    (or (seq-find (lambda (at) (equal header (fzfa-trace--source-key at :name))) fzfa-trace--offered)
        (and (string-match "\\`section\\([0-9]+\\) of " header) (string-to-number (match-string 1 header)))
        ;; Only its tag tells a source that has no name.
        (seq-find (lambda (at) (and (not (fzfa-trace--source-key at :name)) (string-suffix-p (string (+ #x100000 at)) candidate)))
                  fzfa-trace--offered)
        'none)))

(defun fzfa-trace--shown-rows ()
  "Describe the rows on show."
  (when-let* ((rows (fzfa-trace--rows-on-show)))
    (if (length= fzfa-trace--offered 1)
        (mapcar #'fzfa-trace--visible rows)
      (let ((group (fzfa-trace--metadata 'group-function)))
        (mapcar (lambda (row) (list :source (fzfa-trace--source-of row group) :text (fzfa-trace--visible row))) rows)))))

(defun fzfa-trace--on-show (text source)
  "Return the candidate on show that has TEXT and, if that is non-nil, SOURCE."
  (nth (or (seq-position (fzfa-trace--shown-rows) (if source (list :source source :text text) text))
           (error "That candidate is not on show"))
       (fzfa-trace--rows-on-show)))

(defun fzfa-trace--title (candidate)
  "Return the text on screen for CANDIDATE."
  (let ((group (fzfa-trace--metadata 'group-function)))
    (fzfa-trace--visible (if group (funcall group candidate t) candidate))))

(defun fzfa-trace--note (candidate)
  "Return what is shown after CANDIDATE."
  (let ((affix (fzfa-trace--metadata 'affixation-function))
        (annotate (fzfa-trace--metadata 'annotation-function)))
    (or (cond (affix (nth 2 (assoc candidate (funcall affix (fzfa-trace--rows-on-show)))))
              (annotate (funcall annotate candidate)))
        "")))

(defun fzfa-trace--looks (candidate)
  "Describe the row for CANDIDATE."
  (let ((group (fzfa-trace--metadata 'group-function)))
    (list :header (fzfa-trace--label (and group (funcall group candidate nil)))
          :title (fzfa-trace--title candidate)
          :note (string-trim-left (substring-no-properties (fzfa-trace--note candidate))))))

(defun fzfa-trace--note-column (candidate)
  "Return the column in which the note of CANDIDATE starts, or nil if it has none."
  (let ((note (fzfa-trace--note candidate)) (width (string-width (fzfa-trace--title candidate))))
    (when-let* ((start (string-match-p "[^ ]" note)))
      (pcase (plist-get (cdr-safe (get-text-property 0 'display note)) :align-to)
        ((or (and (pred integerp) column) `(+ left ,column)) (max width column))
        (_ (+ width start))))))

(defun fzfa-trace--notes-aligned-p ()
  "Return non-nil if all notes on show start in one column."
  (length< (delete-dups (seq-keep #'fzfa-trace--note-column (fzfa-trace--rows-on-show))) 2))

;;;; The prompt

(defun fzfa-trace--decorate (data)
  "Return a decoration that carries the DATA from which it was made."
  (propertize "decoration " 'fzfa-trace-data (copy-sequence data)))

(defun fzfa-trace--over-prompt ()
  "Return the text that decorates the prompt, or nil."
  (if (eq (fzfa-trace--frontend-name) 'ivy)
      (fzfa-trace--view-pre-prompt fzfa-trace--view)
    (with-current-buffer (fzfa-trace--view-buffer fzfa-trace--view)
      (fzfa-trace--covering (point-min) (minibuffer-prompt-end)))))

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
            :directory (fzfa-trace--or-none (fzfa-trace--unrooted (plist-get data :directory)))
            :program (fzfa-trace--or-none (fzfa-trace--program (plist-get data :command)))
            :narrowed (fzfa-trace--label (plist-get data :narrow-name))
            :index (fzfa-trace--or-none (plist-get data :index))
            :filtered (fzfa-trace--or-none (plist-get data :filtered))
            :total (fzfa-trace--or-none (plist-get data :total)))
    (if (member (fzfa-trace--over-prompt) '(nil "")) 'none 'other-text)))

(defun fzfa-trace--counter-p ()
  "Return non-nil if the frontend would show its own count."
  (pcase (fzfa-trace--frontend-name)
    ('ivy (length> ivy-count-format 0))
    ('icomplete icomplete-matches-format)
    (_ vertico-count-format)))

(defun fzfa-trace--ivy-intact-p ()
  "Return non-nil unless a picker under another frontend has changed Ivy's prompt."
  (or (eq (fzfa-trace--frontend-name) 'ivy)
      (fzfa-trace--setting-p "alone")
      (and (length> ivy-count-format 0) (not ivy-pre-prompt-function))))

;;;; Narrowing

(fzfa-trace-defstate fzfa-trace--menus nil
  "What the narrow menu has shown since the last frame.")

(fzfa-trace-defstate fzfa-trace--menu-answer nil
  "The key that the user presses at the next menu, or the name of its source.")

(fzfa-trace-defstate fzfa-trace--menu-text nil
  "What stood in place of the prompt while the last menu waited.")

(fzfa-trace-defstate fzfa-trace--redisplayed nil
  "What stood in place of the prompt at the last `redisplay'.")

(fzfa-trace-defstate fzfa-trace--ivy-actions nil
  "Ivy's list of actions outside the picker.")

(defun fzfa-trace--redisplay (&optional _force)
  "Be `redisplay'."
  (setq fzfa-trace--redisplayed (and fzfa-trace--view (fzfa-trace--over-prompt)))
  t)

(defun fzfa-trace--menu-entry (at text)
  "Return (SHOWN KEY FACE) for the source AT in the menu TEXT, or nil.
SHOWN is the source's own key, or its name if the subject has chosen one."
  (let ((key (fzfa-trace--source-key at :narrow)) (name (fzfa-trace--source-key at :name)) (case-fold-search nil))
    (when (and (or key (not (fzfa-trace--setting-p "internal")))
               (string-match (format "\\(?:\\`\\|[^[:alnum:]]\\)\\(%s\\)[^[:alnum:]]\\{1,4\\}%s"
                                     (if key (regexp-quote key) "[[:alnum:]]")
                                     (if name (concat (regexp-quote name) "\\(?:[^[:alnum:]]\\|\\'\\)") ""))
                             text))
      (list (or key name) (match-string-no-properties 1 text)
            (get-text-property (if name (- (match-end 0) 2) (match-beginning 1)) 'face text)))))

(defun fzfa-trace--answer-menu (&optional prompt &rest _)
  "Be `read-char' with PROMPT: let the frontend redraw, note the menu, and answer.
Like Emacs, it does not redisplay for a key that was typed ahead."
  (fzfa-trace--redraw)
  (unless (fzfa-trace--setting-p "typed-ahead")
    (fzfa-trace--redisplay))
  (let* ((text (concat (cl-shiftf fzfa-trace--redisplayed nil) " " prompt))
         (entries (seq-keep (lambda (at) (fzfa-trace--menu-entry at text)) fzfa-trace--offered))
         (faced (seq-filter #'caddr entries))
         (named (seq-find (lambda (at) (equal fzfa-trace--menu-answer (fzfa-trace--source-key at :name))) fzfa-trace--offered)))
    (setq fzfa-trace--menu-text (fzfa-trace--over-prompt))
    (push (list :keys (append (mapcar #'car entries) (and (string-search "<" text) '("<")))
                :current (if (length= faced 1) (caar faced) 'none))
          fzfa-trace--menus)
    (cond ((equal fzfa-trace--menu-answer "C-g") (signal 'quit nil))
          ((length= fzfa-trace--menu-answer 1) (aref fzfa-trace--menu-answer 0))
          (t (aref (or (cadr (fzfa-trace--menu-entry named text)) "!") 0)))))

(defun fzfa-trace--action-source (label)
  "Return the source with the longest name that the LABEL of an Ivy action has."
  (let ((name (lambda (at) (fzfa-trace--source-key at :name))))
    (car (sort (seq-filter (lambda (at) (and (funcall name at) (string-search (funcall name at) label))) fzfa-trace--offered)
               (lambda (a b) (length> (funcall name a) (length (funcall name b))))))))

(defun fzfa-trace--ivy-keys ()
  "Return the keys of Ivy's actions.  One that fails to name its source is a list."
  (let ((actions (if fzfa-trace--view (bound-and-true-p ivy--actions-list) fzfa-trace--ivy-actions)))
    (mapcar (pcase-lambda (`(,key ,_ ,label))
              (let ((owner (seq-find (lambda (at) (equal (fzfa-trace--source-key at :narrow) key)) fzfa-trace--offered))
                    (named (fzfa-trace--action-source label)))
                (cond ((and owner (not (string-search (or (fzfa-trace--source-key owner :name) "") label)))
                       (mapcar #'fzfa-trace--or-none (list key label)))
                      ((or owner (not named) (member key '("<" "other"))) (fzfa-trace--or-none key))
                      (t (fzfa-trace--source-key named :name)))))
            (append (plist-get actions t) (plist-get actions 'another-command)))))

(defun fzfa-trace--ivy-dispatch ()
  "Be `ivy-dispatching-call': run the answer's action, in the user's window."
  (interactive)
  (fzfa-trace--need-ivy)
  (when-let* ((action (seq-find (pcase-lambda (`(,key ,_ ,label))
                                  (if (length= fzfa-trace--menu-answer 1)
                                      (equal key fzfa-trace--menu-answer)
                                    (when-let* ((at (fzfa-trace--action-source label)))
                                      (equal (fzfa-trace--source-key at :name) fzfa-trace--menu-answer))))
                                (plist-get ivy--actions-list t))))
    (with-selected-window fzfa-trace--own-window
      (funcall (cadr action) (car (fzfa-trace--rows-on-show))))))

(provide 'fzfa-trace-chooser-view)
;;; fzfa-trace-chooser-view.el ends here
