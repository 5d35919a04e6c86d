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
(defvar ivy-count-format)
(defvar ivy-pre-prompt-function)

(defmacro fzfa-trace--in-view (form)
  "Evaluate FORM in the innermost picker's minibuffer, or return none."
  `(if fzfa-trace--view (with-current-buffer (fzfa-trace--view-buffer fzfa-trace--view) ,form) 'none))

(defsubst fzfa-trace--source-key (at key)
  "Return KEY in the spec of the source AT."
  (plist-get (nth at fzfa-trace--specs) key))

(defun fzfa-trace--label (text)
  "Return TEXT if a source's name or function gave it, and unnamed for other text."
  (if (and (stringp text)
           (not (string-prefix-p "section" text))
           (not (assoc text fzfa-trace--names)))
      'unnamed
    (fzfa-trace--or-none text)))

(defun fzfa-trace--covering (from to)
  "Return the display of an overlay between FROM and TO, or nil."
  (cl-loop for overlay in (overlays-in from to) thereis (overlay-get overlay 'display)))

;;;; Rows

(defun fzfa-trace--visible (text)
  "Return the characters of TEXT that can be seen."
  (let ((end (length text)) parts)
    (dolist (interval (nreverse (object-intervals text)))
      (let ((properties (nth 2 interval)))
        (when (and properties (or (plist-get properties 'invisible) (equal (plist-get properties 'display) "")))
          (when (< (nth 1 interval) end)
            (push (substring-no-properties text (nth 1 interval) end) parts))
          (setq end (car interval)))))
    (if parts (apply #'concat (substring-no-properties text 0 end) parts) (substring-no-properties text 0 end))))

(defun fzfa-trace--source-of (candidate group)
  "Return the source under whose header GROUP puts CANDIDATE, or none."
  (let ((header (or (and group (funcall group candidate nil)) "")))
    (or (car (memq (cdr (assoc header fzfa-trace--names)) fzfa-trace--offered))
        (and (string-prefix-p "section" header) (string-to-number (substring header (length "section"))))
        ;; Only its tag tells a source that has no name.
        (seq-find (lambda (at) (and (not (fzfa-trace--source-key at :name)) (eql (fzfa-trace-tag-of candidate) at)))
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

(defun fzfa-trace--notes ()
  "Return an alist of each row on show and what is shown after it."
  (let ((affix (fzfa-trace--metadata 'affixation-function))
        (annotate (fzfa-trace--metadata 'annotation-function)))
    (cond (affix (mapcar (lambda (row) (cons (car row) (nth 2 row))) (funcall affix (fzfa-trace--rows-on-show))))
          (annotate (mapcar (lambda (row) (cons row (funcall annotate row))) (fzfa-trace--rows-on-show))))))

(defun fzfa-trace--note (candidate)
  "Return what is shown after CANDIDATE."
  (or (cdr (assoc candidate (fzfa-trace--notes))) ""))

(defun fzfa-trace--looks (candidate)
  "Describe the row for CANDIDATE."
  (let ((group (fzfa-trace--metadata 'group-function)))
    (list :header (fzfa-trace--label (and group (funcall group candidate nil)))
          :title (fzfa-trace--title candidate)
          :note (string-trim-left (substring-no-properties (fzfa-trace--note candidate))))))

(defun fzfa-trace--note-column (row)
  "Return the column in which the note starts, if ROW, from the notes, has one."
  (when-let* ((note (cdr row)) (start (string-match-p "[^ ]" note)))
    (let ((width (string-width (fzfa-trace--title (car row)))))
      (pcase (plist-get (cdr-safe (get-text-property 0 'display note)) :align-to)
        ((or (and (pred integerp) column) `(+ left ,column)) (max width column))
        (_ (+ width start))))))

(defun fzfa-trace--notes-aligned-p ()
  "Return non-nil if all notes on show start in one column."
  (length< (delete-dups (seq-keep #'fzfa-trace--note-column (fzfa-trace--notes))) 2))

;;;; The prompt

(defun fzfa-trace--decorate (data)
  "Return a decoration that carries the DATA from which it was made."
  (propertize "decoration " 'fzfa-trace-data (copy-sequence data)))

(defun fzfa-trace--over-prompt ()
  "Return the text that decorates the prompt, or nil."
  (with-current-buffer (fzfa-trace--view-buffer fzfa-trace--view)
    (if (eq (fzfa-trace--frontend-name) 'ivy)
        (fzfa-trace--ivy-prompt)
      (fzfa-trace--covering (point-min) (minibuffer-prompt-end)))))

(defsubst fzfa-trace--prompt-data (text)
  "Return the data of the decoration TEXT, or nil."
  (and text (get-text-property 0 'fzfa-trace-data text)))

(fzfa-trace-defstate fzfa-trace--last-prompt nil
  "The data of the decoration that was described last, consed to that description.")

(defun fzfa-trace--prompt (text)
  "Describe the decoration TEXT."
  (let ((data (fzfa-trace--prompt-data text)))
    (cond ((not data) (if (member text '(nil "")) 'none 'other-text))
          ((equal data (car fzfa-trace--last-prompt)) (cdr fzfa-trace--last-prompt))
          (t (cdr (setq fzfa-trace--last-prompt (cons data (fzfa-trace--describe-prompt data))))))))

(defun fzfa-trace--describe-prompt (data)
  "Describe the decoration that was made from DATA."
  (list :kind (pcase (plist-get data :source-kind) (:multi 'multi) (:command 'command) (:candidates 'candidates) (other (fzfa-trace-atom other)))
        :base (pcase (plist-get data :prompt)
                ("" 'false)
                (text (if (equal text fzfa-trace--base-prompt) 'true (fzfa-trace--or-none text))))
        :directory (fzfa-trace--or-none (fzfa-trace--unrooted (plist-get data :directory)))
        :program (fzfa-trace--or-none (fzfa-trace--program (plist-get data :command)))
        :narrowed (fzfa-trace--label (plist-get data :narrow-name))
        :index (fzfa-trace--or-none (plist-get data :index))
        :filtered (fzfa-trace--or-none (plist-get data :filtered))
        :total (fzfa-trace--or-none (plist-get data :total))))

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

(provide 'fzfa-trace-chooser-view)
;;; fzfa-trace-chooser-view.el ends here
